-- One row per kept group and product, and again per kept group and kind, whose key then stands as
-- the product's. It is stored once, and every window is a view of it.
with
    families as (
        select distinct members.group_key, kinds.family_key
        from {{ ref("int_recs__group_products") }} as members
        left join {{ ref("int_recs__kinds") }} as kinds on members.product_key = kinds.product_key
    ),

    sizes as (select group_key, cast(count(*) as int) as group_size from families group by all),

    members as (
        select false as is_by_kind, group_key, product_key, null as group_size
        from {{ ref("int_recs__group_products") }}
        union all
        select true, families.group_key, families.family_key, sizes.group_size
        from families
        left join sizes on families.group_key = sizes.group_key
    )

select
    members.is_by_kind,
    kept_groups.signal,
    kept_groups.group_key,
    kept_groups.customer_key,
    coalesce(members.group_size, kept_groups.group_size) as group_size,
    kept_groups.started_on,
    kept_groups.ended_on,
    kept_groups.ended_at,
    kept_groups.is_random_holdout,
    members.product_key
from members
inner join
    {{ ref("int_recs__kept_groups") }} as kept_groups on members.group_key = kept_groups.group_key
