-- One row per row of recs_carts, typed.
{{ config(post_hook="{{ recs_check_input('carts') }}") }} {{ recs_read("carts") }}
