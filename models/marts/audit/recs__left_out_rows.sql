-- One row per order line or event that was left out.
select
    'order_lines' as input,
    set_aside_reason as reason,
    order_id as group_id,
    given_id as product_id,
    ordered_at as occurred_at,
    quantity,
    unit_price,
    unreadable_value
from {{ ref("int_recs__judged_lines") }}
where set_aside_reason is not null

union all

select
    'events',
    set_aside_reason,
    session_id,
    given_id,
    occurred_at,
    quantity,
    unit_price,
    unreadable_value
from {{ ref("int_recs__judged_events") }}
where set_aside_reason is not null
