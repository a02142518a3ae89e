-- One row per window, group and product: all that any model learns from.
select
    window_groups.window_key,
    window_groups.group_key,
    window_groups.customer_key,
    window_groups.group_size,
    window_groups.ended_at,
    window_groups.age_days,
    group_products.product_key
from {{ ref("int_recs__group_products") }} as group_products
inner join
    {{ ref("int_recs__window_groups") }} as window_groups
    on group_products.group_key = window_groups.group_key
