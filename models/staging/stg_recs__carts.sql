-- One row per row of recs_carts, typed.
{{ recs_read("carts") }}
