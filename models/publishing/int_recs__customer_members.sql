-- One row per placement, known customer and product that their list is for, or must leave out. As a
-- table it shows the planner how large the lists are, which keeps them off the build side of joins.
with
    customers as (select * from {{ ref("int_recs__last_orders") }}),

    email as (select * from {{ ref("int_recs__placements") }} where placement = 'email')

select
    email.placement_key,
    customers.customer_key as list_id,
    last_order.product_key,
    true as is_anchor
from customers
cross join email
inner join
    {{ ref("int_recs__group_products") }} as last_order
    on customers.group_key = last_order.group_key

union all

-- What gets used up may be offered again. A durable that the customer owns may not.
select email.placement_key, history.customer_key, history.product_key, false
from {{ ref("int_recs__customer_products") }} as history
inner join email on history.window_key = email.window_key
where
    history.product_key
    in (select product_key from {{ ref("int_recs__product_status") }} where not is_consumable)

union all

select placements.placement_key, customers.customer_key, customers.customer_key, true
from customers
inner join {{ ref("int_recs__placements") }} as placements on placements.placement = 'reorder'
where customers.customer_key in (select customer_key from {{ ref("int_recs__due_products") }})
