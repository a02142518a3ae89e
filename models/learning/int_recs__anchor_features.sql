-- One row per row of int_recs__neighbours: the features of the anchor's vote for the product.
{{ config(materialized="view") }}

select
    pairs.window_key,
    pairs.anchor_key,
    pairs.product_key,
    pairs.pair_count,
    pairs.pair_weight,
    products.popularity_rank,
    anchors.group_weight,
    anchors.family_key as anchor_family_key,
    products.family_key,
    coalesce(
        anchors.partner_count / nullif(anchors.window_partner_count, 0) * products.partner_count, 0
    ) as expected_count,
    -- Names and kinds are worth a few imagined groups: they decide while an anchor has little
    -- history, and fade as it earns some.
    ln(
        pairs.pair_weight
        + 2 * pairs.similarity * pairs.similarity
        + 2 * coalesce(kind_pairs.confidence, 0) * products.family_share
        + 10 * products.shop_share
    ) as evidence,
    ln(1 + pairs.pair_count) as sightings,
    pairs.pair_weight / (anchors.group_weight + 2) as confidence,
    {{ recs_trend("pairs.current_weight", "pairs.pair_weight", "products.current_ratio", "0.3e0") }}
    as pair_trend,
    ln(anchors.group_weight + 5) as anchor_weight,
    products.popularity,
    products.trend,
    products.idleness,
    products.age,
    products.reach,
    products.echo,
    pairs.similarity as name_similarity,
    cast(anchors.family_key = products.family_key as int) as same_kind,
    cast(
        anchors.has_category
        and products.has_category
        and anchors.category_key = products.category_key as int
    ) as same_category,
    -- Where a price is unknown, one is taken to be twice the other.
    ln(1 + coalesce(abs(anchors.log_price - products.log_price), ln(2))) as price_gap,
    ln(coalesce(kind_pairs.lift, 1)) as kind_lift
from {{ ref("int_recs__neighbours") }} as pairs
left join
    {{ ref("int_recs__profiles") }} as anchors
    on pairs.window_key = anchors.window_key
    and pairs.anchor_key = anchors.product_key
left join
    {{ ref("int_recs__profiles") }} as products
    on pairs.window_key = products.window_key
    and pairs.product_key = products.product_key
left join
    {{ ref("int_recs__kind_pairs") }} as kind_pairs
    on pairs.window_key = kind_pairs.window_key
    and anchors.family_key = kind_pairs.anchor_family_key
    and products.family_key = kind_pairs.family_key
