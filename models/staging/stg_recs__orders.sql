-- One row per row of recs_orders, typed.
{{ recs_read("orders") }}
