-- One row per row of Shopify's orders export, as order lines. Never stored, as it reads emails.
{{ config(materialized="ephemeral", enabled=var("recs_order_format") == "shopify") }}

with
    export as ({{ recs_read("order_lines", "shopify_orders") }}),

    lines as (select *, {{ recs_tidy_id("name") }} as order_id from export),

    -- What belongs to the whole order stands on its first row only.
    orders as (
        select
            order_id,
            max({{ recs_tidy_word("email") }}) as email,
            min(created_at) as ordered_at,
            bool_or(
                {{ recs_tidy_word("cancelled_at") }} is not null
                or {{ recs_tidy_word("financial_status") }} in ('voided', 'refunded')
            ) as is_undone
        from lines
        group by order_id
    ),

    customers as (
        select
            *,
            case
                when email is not null
                then
                    {% if var("recs_customer_hash_key") | string %}
                        {{
                            recs_sha256(
                                recs_literal(var("recs_customer_hash_key") ~ ":") ~ " || email"
                            )
                        }}
                    {% else %}
                        -- A hash without a secret is undone by any list of addresses; an order
                        -- number is not.
                        first_value(order_id) over (
                            partition by email order by ordered_at nulls last, order_id nulls last
                        )
                    {% endif %}
            end as customer_id
        from orders
    )

select
    lines.order_id,
    customers.customer_id,
    coalesce({{ recs_shopify_sku("lines.lineitem_sku") }}, lines.lineitem_name) as product_id,
    lines.lineitem_name as product_name,
    cast(null as string) as category,
    customers.ordered_at,
    lines.lineitem_quantity as quantity,
    lines.lineitem_price as unit_price,
    cast(null as double) as line_total,
    lines.unreadable_column,
    lines.unreadable_value,
    case
        when lines.order_id is null
        then 'no order_id'
        when customers.is_undone
        then 'cancelled, voided or refunded'
        when customers.ordered_at is null
        then 'no created_at'
        when coalesce(lines.lineitem_sku, lines.lineitem_name) is null
        then 'no product_id'
    end as set_aside_reason
from lines
left join customers on lines.order_id = customers.order_id
