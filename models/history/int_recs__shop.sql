-- One row: which shop this is. It is the known one with which it shares most product or order ids,
-- and a new one if it shares none.
with
    kept as (select * from {{ recs_kept("ids") }} where shop_id != 'demo'),

    shared as (
        select kept.shop_id
        from {{ ref("int_recs__products") }} as products
        inner join kept on kept.kind = 'product' and products.product_id = kept.id
        union all
        select kept.shop_id
        from {{ ref("int_recs__groups") }} as all_groups
        inner join kept on kept.kind = 'group' and all_groups.group_id = kept.id
    ),

    known as (select shop_id from shared group by shop_id order by count(*) desc, shop_id limit 1),

    new as (
        select left(md5(min(id) || '|' || max(id)), 12) as shop_id from {{ ref("int_recs__ids") }}
    )

select
    case
        when settings.is_simulated then 'demo' else coalesce(known.shop_id, new.shop_id)
    end as shop_id
from {{ ref("stg_recs__settings") }} as settings
cross join new
left join known on true
