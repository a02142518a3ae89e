-- One row per ordered pair of kinds that are bought together, on all orders.
with kinds as (select * from {{ ref("int_recs__kinds") }})

select
    anchors.kind_category as anchor_category,
    anchors.kind_name as anchor_kind,
    anchors.kind_source as anchor_kind_source,
    others.kind_category as category,
    others.kind_name as kind,
    others.kind_source,
    pairs.anchor_count,
    pairs.product_count as kind_count,
    pairs.pair_count,
    pairs.confidence,
    pairs.pair_count / pairs.expected_count as adjusted_lift,
    links.family_key is not null as is_complement,
    links.excess_share
from {{ ref("int_recs__pairs") }} as pairs
inner join {{ ref("int_recs__windows") }} as windows on pairs.window_key = windows.kind_window_key
left join kinds as anchors on pairs.anchor_key = anchors.product_key
left join kinds as others on pairs.product_key = others.product_key
left join
    {{ ref("int_recs__kind_links") }} as links
    on windows.window_key = links.window_key
    and pairs.anchor_key = links.anchor_family_key
    and pairs.product_key = links.family_key
where
    windows.training_window = 'published'
    and windows.signal = 'purchase'
    -- Two products that have no kind are a row of recs__rules.
    and not (anchors.kind_source = 'product' and others.kind_source = 'product')
