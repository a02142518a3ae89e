-- One row per row of recs_challengers, typed.
{{ recs_read("challengers") }}
