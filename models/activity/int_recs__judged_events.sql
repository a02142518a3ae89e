-- One row per row of the event input: its product key, or why it is set aside.
{{ config(materialized="view") }}

select
    events.session_id,
    events.user_id,
    events.product_id as given_id,
    products.product_key,
    products.product_id,
    products.product_name,
    events.event_type,
    events.occurred_at,
    events.is_bot,
    events.quantity,
    case when events.unit_price > 0 then events.unit_price end as unit_price,
    events.unreadable_column,
    events.unreadable_value,
    case
        when events.set_aside_reason is not null
        then events.set_aside_reason
        when products.given_id is null
        then 'no product_id'
        when products.set_aside_reason is not null
        then products.set_aside_reason
        when
            events.event_type = 'purchase'
            and events.unit_price <= 0
            and spans.has_prices
            and not (products.is_included and events.unit_price = 0)
        then 'zero price'
        when events.occurred_at < spans.starts_at or events.occurred_at >= spans.ends_before
        then 'stray date'
    end as set_aside_reason
from {{ ref("stg_recs__events") }} as events
left join {{ ref("int_recs__product_keys") }} as products on events.product_id = products.given_id
cross join ({{ recs_span_of("events") }}) as spans
