-- One row per row of the order input: its product key, or why it is set aside.
{{ config(materialized="view") }}

select
    lines.order_id,
    lines.customer_id,
    lines.product_id as given_id,
    products.product_key,
    products.product_id,
    products.product_name,
    lines.ordered_at,
    lines.quantity,
    case when spans.has_prices then lines.unit_price end as unit_price,
    lines.is_split,
    lines.has_shared_customer,
    lines.unknown_status,
    lines.unreadable_column,
    lines.unreadable_value,
    case
        -- A discount is often entered as a return, and belongs with the fees.
        when lines.set_aside_reason = 'return' and products.set_aside_reason = 'fee line'
        then 'fee line'
        when lines.set_aside_reason is not null
        then lines.set_aside_reason
        when products.given_id is null
        then 'no product_id'
        when products.set_aside_reason is not null
        then products.set_aside_reason
        when
            lines.unit_price <= 0
            and spans.has_prices
            and not (products.is_included and lines.unit_price = 0)
        then 'zero price'
        when lines.ordered_at < spans.starts_at or lines.ordered_at >= spans.ends_before
        then 'stray date'
    end as set_aside_reason
from {{ ref("stg_recs__order_lines") }} as lines
left join {{ ref("int_recs__product_keys") }} as products on lines.product_id = products.given_id
cross join ({{ recs_span_of("order_lines") }}) as spans
