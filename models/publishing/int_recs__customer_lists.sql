-- One row per placement, known customer and position.
with
    customers as (select * from {{ ref("int_recs__last_orders") }}),

    members as (
        select
            'email' as placement,
            customers.customer_key as list_id,
            last_order.product_key,
            true as is_anchor
        from customers
        inner join
            {{ ref("int_recs__group_products") }} as last_order
            on customers.group_key = last_order.group_key

        union all

        -- What gets used up may be offered again. A durable that the customer owns may not.
        select 'email', history.customer_key, history.product_key, false
        from {{ ref("int_recs__customer_products") }} as history
        inner join
            {{ ref("int_recs__placements") }} as placements
            on history.window_key = placements.window_key
            and placements.placement = 'email'
        inner join
            {{ ref("int_recs__product_status") }} as status
            on history.product_key = status.product_key
        where not status.is_consumable

        union all

        select 'reorder', customer_key, customer_key, true
        from customers
        where customer_key in (select customer_key from {{ ref("int_recs__due_products") }})
    ),

    finished as ({{ recs_lists("members") }})

select
    placement,
    list_id as customer_key,
    position,
    product_key,
    case when placement = 'email' then anchor_key end as anchor_key,
    score,
    reason
from finished
