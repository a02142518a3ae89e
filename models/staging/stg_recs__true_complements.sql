-- One row per row of recs_true_complements, typed.
{{ recs_read("true_complements") }}
