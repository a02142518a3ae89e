-- One row per anchor and product that are linked: what selling the product beside the anchor earns.
-- No order is evidence for the link that credits it.
with
    windows as (select * from {{ ref("int_recs__windows") }} where signal = 'purchase'),

    links as (
        select windows.training_window, links.*
        from {{ ref("int_recs__links") }} as links
        inner join windows on links.window_key = windows.window_key
    ),

    held_out as (select window_key from windows where training_window = 'crediting'),

    held_out_counts as (select * from {{ ref("int_recs__product_counts") }} where window_key in (select window_key from held_out)),

    held_out_pairs as (select * from {{ ref("int_recs__pair_counts") }} where window_key in (select window_key from held_out)),

    -- The holdout is too short to prove many real links. One that training proved counts too, for
    -- no more than the held-out orders bear out, so a model gains nothing by its own luck.
    shares as (
        select training_window, anchor_key, product_key, excess_share
        from links
        where training_window = 'crediting'

        union all

        select
            links.training_window,
            links.anchor_key,
            links.product_key,
            least(
                links.excess_share,
                1 - anchors.partner_count / nullif(anchors.window_partner_count, 0) * products.partner_count / coalesce(pairs.pair_count, 1)
            )
        from links
        inner join held_out_counts as anchors on links.anchor_key = anchors.product_key
        inner join held_out_counts as products on links.product_key = products.product_key
        left join held_out_pairs as pairs on least(links.anchor_key, links.product_key) = pairs.low_key and greatest(links.anchor_key, links.product_key) = pairs.high_key
        where links.training_window = 'evaluation'
    ),

    products as (
        select
            sales.product_key,
            sales.sale_value,
            -- Drawn towards the shop's share, as if from ten more orders.
            (counts.alone_count + 10 * (1 + sum(counts.alone_count) over ()) / sum(counts.group_count) over ()) / (counts.group_count + 10) as alone_share
        from {{ ref("int_recs__sale_values") }} as sales
        inner join {{ ref("int_recs__product_counts") }} as counts on sales.product_key = counts.product_key
        where
            sales.window_key in (select window_key from held_out)
            and counts.window_key in (select window_key from windows where training_window = 'published')
            and sales.sale_value > 0
    )

select
    shares.anchor_key,
    shares.product_key,
    products.sale_value * greatest(shares.excess_share, 0) * {{ recs_cause_share("anchors", "products") }} as credit
from shares
inner join products as anchors on shares.anchor_key = anchors.product_key
inner join products on shares.product_key = products.product_key
qualify row_number() over (partition by shares.anchor_key, shares.product_key order by shares.training_window) = 1
