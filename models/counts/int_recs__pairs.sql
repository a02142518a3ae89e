-- One row per window, anchor and product seen together often enough: the measures of their rule.
{{ config(materialized="view") }}

with
    pair_counts as (
        select *
        from {{ ref("int_recs__pair_counts") }}
        -- A pair seen once or twice is as likely to be chance as habit.
        where pair_count >= {{ var("recs_min_pair_count") }}
    ),

    directed as (
        select window_key, low_key as anchor_key, high_key as product_key, pair_count
        from pair_counts
        union all
        select window_key, high_key as anchor_key, low_key as product_key, pair_count
        from pair_counts
    )

select
    directed.*,
    products.popularity_rank,
    anchors.group_count as anchor_count,
    products.group_count as product_count,
    directed.pair_count / anchors.window_group_count as support,
    directed.pair_count / anchors.group_count as confidence,
    directed.pair_count
    / anchors.group_count
    / (products.group_count / anchors.window_group_count) as lift,
    -- By chance alone, allowing for the sizes of the groups that each product is found in.
    cast(anchors.partner_count as double)
    * products.partner_count
    / anchors.window_partner_count as expected_count
from directed
inner join
    {{ ref("int_recs__product_counts") }} as anchors
    on directed.window_key = anchors.window_key
    and directed.anchor_key = anchors.product_key
inner join
    {{ ref("int_recs__product_counts") }} as products
    on directed.window_key = products.window_key
    and directed.product_key = products.product_key
