-- One row per kept group and product. It is stored once, and every window is a view of it.
select
    kept_groups.signal,
    kept_groups.group_key,
    kept_groups.customer_key,
    kept_groups.group_size,
    kept_groups.started_on,
    kept_groups.ended_on,
    kept_groups.ended_at,
    kept_groups.is_random_holdout,
    members.product_key
from {{ ref("int_recs__group_products") }} as members
inner join
    {{ ref("int_recs__kept_groups") }} as kept_groups on members.group_key = kept_groups.group_key
