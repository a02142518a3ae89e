-- One row per row of recs_overrides, typed.
{{ config(post_hook="{{ recs_check_input('overrides', tolerance=0) }}") }}

{{ recs_read("overrides") }}
