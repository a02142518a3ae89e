-- One row per case: a held-out order or session with two or more products, in one set of cases.
with
    case_sets as (
        select distinct case_set, protocol, window_key, list_length
        from {{ ref("int_recs__runs") }}
        -- With nothing to learn from, every model would score zero, and mean nothing.
        where window_key in (select window_key from {{ ref("int_recs__product_counts") }})
    ),

    candidates as (
        select *
        from {{ ref("int_recs__groups") }}
        where set_aside_reason is null and group_size >= 2
    ),

    held_out as (
        select case_sets.*, candidates.*
        from candidates
        inner join case_sets on case_sets.protocol = {{ recs_protocol("candidates.signal") }}
        where candidates.period = 'holdout' and case_sets.case_set != 'random'

        union all

        select case_sets.*, candidates.*
        from candidates
        inner join case_sets on case_sets.case_set = 'random'
        where candidates.group_key in (select group_key from {{ ref("int_recs__random_holdout") }})
    ),

    capped as (
        select *
        from held_out
        qualify
            row_number() over (partition by case_set order by md5(group_id), group_id)
            <= {{ var("recs_max_cases") }}
    )

select
    cast(row_number() over (order by case_set, group_id) as int) as case_key,
    case_set,
    protocol,
    window_key,
    list_length,
    group_key,
    group_id as case_id,
    customer_key,
    customer_id,
    group_size
from capped
