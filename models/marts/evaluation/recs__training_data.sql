-- One row per protocol, training group and product: all that a challenger may learn from.
select
    {{ recs_protocol("all_groups.signal") }} as protocol,
    all_groups.group_id,
    all_groups.customer_id,
    products.product_id,
    members.first_at as occurred_at
from {{ ref("int_recs__groups") }} as all_groups
inner join
    {{ ref("int_recs__group_products") }} as members on all_groups.group_key = members.group_key
inner join {{ ref("int_recs__products") }} as products on members.product_key = products.product_key
where all_groups.period = 'training' and all_groups.set_aside_reason is null
