-- One row per case: a held-out order or session, in one set of cases.
with
    case_sets as (
        select distinct case_set, protocol, window_key
        from {{ ref("int_recs__runs") }}
        -- With nothing to learn from, every model would score zero, and mean nothing.
        where
            case_set is not null
            and study != 'replay'
            and window_key in (select window_key from {{ ref("int_recs__product_counts") }})
    ),

    kept as (select * from {{ ref("int_recs__kept_groups") }}),

    -- What a list that is sent to a customer is judged by.
    next_orders as (
        select group_key, customer_key
        from kept
        where signal = 'purchase' and period = 'holdout' and customer_id is not null
        qualify row_number() over (partition by customer_key order by started_at, group_id) = 1
    ),

    held_out as (
        select case_sets.*, kept.*
        from kept
        inner join case_sets on case_sets.protocol = {{ recs_protocol("kept.signal") }}
        where
            kept.group_size >= 2
            and case
                case_sets.case_set
                when 'next_order'
                then false
                when 'random'
                then kept.is_random_holdout
                else kept.period = 'holdout'
            end

        union all

        select case_sets.*, kept.*
        from kept
        inner join case_sets on case_sets.case_set = 'next_order'
        semi join next_orders on kept.group_key = next_orders.group_key
        semi join
            {{ ref("int_recs__customers") }} as known
            on case_sets.window_key = known.window_key
            and kept.customer_key = known.customer_key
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
    group_key,
    group_id as case_id,
    customer_key,
    customer_id,
    group_size,
    started_on
from capped
