-- One row per row of recs_answer_key, typed.
{{ config(post_hook="{{ recs_check_input('answer_key') }}") }} {{ recs_read("answer_key") }}
