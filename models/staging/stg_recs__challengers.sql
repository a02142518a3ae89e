-- One row per row of recs_challengers, typed.
{{ config(post_hook="{{ recs_check_input('challengers') }}") }} {{ recs_read("challengers") }}
