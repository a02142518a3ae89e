-- One row per row of the catalogue input, typed.
{{ recs_read("products") }}
