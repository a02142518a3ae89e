-- One row per row of the order input, as one customer's one order at the price paid, with the
-- reason if it is not a purchase.
{{ config(materialized="view" if target.type == "duckdb" else "table") }}

select
    case
        when visits.visit_number is null
        then lines.order_id
        else lines.order_id || '/' || visits.visit_number
    end as order_id,
    case when shared.customer_id is null then lines.customer_id end as customer_id,
    lines.product_id,
    lines.product_name,
    lines.category,
    lines.ordered_at,
    lines.quantity,
    -- A line's total is taken to be after its discount, unless it is the full price.
    coalesce(
        case
            when
                lines.discount != 0
                and lines.line_total < lines.unit_price * coalesce(lines.quantity, 1) - 0.005e0
            then lines.line_total / nullif(coalesce(lines.quantity, 1), 0)
        end,
        lines.unit_price
        - coalesce(abs(lines.discount) / nullif(abs(coalesce(lines.quantity, 1)), 0), 0),
        lines.line_total / nullif(coalesce(lines.quantity, 1), 0)
    ) as unit_price,
    lines.currency,
    visits.visit_number is not null as is_split,
    shared.customer_id is not null as has_shared_customer,
    case when statuses.is_sold is null then lines.status end as unknown_status,
    lines.unreadable_column,
    lines.unreadable_value,
    case
        when lines.set_aside_reason is not null
        then lines.set_aside_reason
        when not statuses.is_sold
        then 'cancelled, voided or refunded'
        when lines.quantity <= 0
        then 'return'
    end as set_aside_reason
from {{ ref("stg_recs__typed_lines") }} as lines
left join {{ ref("stg_recs__statuses") }} as statuses on lines.status = statuses.status
left join
    {{ ref("stg_recs__visits") }} as visits on {{ recs_moment_key("lines") }} = visits.moment_key
left join
    {{ ref("stg_recs__shared_customers") }} as shared on lines.customer_id = shared.customer_id
