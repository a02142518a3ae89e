-- One row per row of recs_true_complements, typed.
{{ config(post_hook="{{ recs_check_input('true_complements') }}") }}

{{ recs_read("true_complements") }}
