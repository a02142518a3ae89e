-- One row per row of an event input that is a flat table, typed.
{{ recs_read("events") }}
