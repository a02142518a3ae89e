-- One row per row of recs_assignments, typed.
{{ config(post_hook="{{ recs_check_input('assignments') }}") }} {{ recs_read("assignments") }}
