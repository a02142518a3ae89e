-- One row per window that blend learns in, and ordered pair of kinds seen together: how often the
-- second goes with the first, and how far beyond chance. Both are drawn towards no evidence.
with
    windows as (select * from {{ ref("int_recs__windows") }} where has_features),

    directed as (
        select
            windows.window_key,
            windows.kind_window_key,
            case
                when sides.is_forward then pairs.low_key else pairs.high_key
            end as anchor_family_key,
            case when sides.is_forward then pairs.high_key else pairs.low_key end as family_key,
            pairs.pair_count,
            pairs.pair_weight
        from {{ ref("int_recs__pair_counts") }} as pairs
        inner join windows on pairs.window_key = windows.kind_window_key
        cross join (values (true), (false)) as sides(is_forward)
    )

select
    directed.window_key,
    directed.anchor_family_key,
    directed.family_key,
    directed.pair_weight / (anchors.group_weight + 2) as confidence,
    (directed.pair_count + 2)
    / (anchors.partner_count / anchors.window_partner_count * others.partner_count + 2) as lift
from directed
left join
    {{ ref("int_recs__product_counts") }} as anchors
    on directed.kind_window_key = anchors.window_key
    and directed.anchor_family_key = anchors.product_key
left join
    {{ ref("int_recs__product_counts") }} as others
    on directed.kind_window_key = others.window_key
    and directed.family_key = others.product_key
