-- One row per set of two or three products that sell together: each pair of complements, and each
-- set of three that is beyond its pairs.
with
    bundles as (
        select *
        from {{ ref("int_recs__triples") }}
        union all
        select links.anchor_key, links.product_key, null, links.pair_count, links.expected_count
        from {{ ref("int_recs__links") }} as links
        inner join
            {{ ref("int_recs__windows") }} as windows on links.window_key = windows.window_key
        where windows.training_window = 'published' and links.anchor_key < links.product_key
    ),

    products as (
        select
            keys.product_key,
            products.product_id,
            products.product_name,
            products.unit_price,
            keys.product_key in (
                select shelf.product_key
                from {{ ref("int_recs__shelf") }} as shelf
                inner join {{ ref("int_recs__runs") }} as runs on shelf.run_key = runs.run_key
                where runs.study = 'published'
            ) as is_recommendable
        from {{ ref("recs__products") }} as products
        inner join {{ ref("int_recs__products") }} as keys on products.product_id = keys.product_id
    )

select
    case when bundles.third_key is null then 2 else 3 end as product_count,
    firsts.product_id as first_id,
    seconds.product_id as second_id,
    thirds.product_id as third_id,
    concat_ws(' + ', firsts.product_name, seconds.product_name, thirds.product_name) as bundle_name,
    cast(bundles.order_count as bigint) as order_count,
    bundles.expected_count,
    firsts.unit_price
    + seconds.unit_price
    + case when bundles.third_key is null then 0 else thirds.unit_price end as bundle_price,
    firsts.is_recommendable
    and seconds.is_recommendable
    and coalesce(thirds.is_recommendable, true) as is_recommendable
from bundles
left join products as firsts on bundles.first_key = firsts.product_key
left join products as seconds on bundles.second_key = seconds.product_key
left join products as thirds on bundles.third_key = thirds.product_key
