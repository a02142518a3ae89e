-- One row per row of recs_assignments, typed.
{{ recs_read("assignments") }}
