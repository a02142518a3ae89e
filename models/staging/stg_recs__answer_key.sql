-- One row per row of recs_answer_key, typed.
{{ recs_read("answer_key") }}
