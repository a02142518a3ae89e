-- One row per input, type of row and reason for leaving it out, or none: the rows and their sales.
with
    judged as (
        select
            'order_lines' as input, 'purchase' as event_type, set_aside_reason, quantity, unit_price
        from {{ ref("int_recs__judged_lines") }}
        union all
        select 'events', event_type, set_aside_reason, quantity, unit_price
        from {{ ref("int_recs__judged_events") }}
    )

select
    input,
    event_type,
    set_aside_reason,
    count(*) as row_count,
    {{
        recs_exact_sum(
            "case when event_type = 'purchase' and unit_price > 0 and coalesce(quantity, 1) > 0 then unit_price * coalesce(quantity, 1) end"
        )
    }}
    as sales
from judged
group by input, event_type, set_aside_reason
