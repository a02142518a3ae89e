-- One row per customer in the live test: their arm, and when they first joined it.
{{
    config(
        post_hook=[
            "{{ recs_check_words('assignments', 'variant', ['control', 'treatment']) }}",
            "{{ recs_check_assignments() }}",
        ]
    )
}}

select customer_id, {{ recs_tidy_word("variant") }} as variant, min(assigned_at) as assigned_at
from {{ ref("stg_recs__assignments") }}
where set_aside_reason is null
group by all
