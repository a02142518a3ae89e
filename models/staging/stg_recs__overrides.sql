-- One row per row of recs_overrides, typed.
{{ recs_read("overrides") }}
