-- One row per anchor and product that are linked, and per such pair of kinds: the share of their
-- joint orders that would not have happened without the link. No order is evidence for the link
-- that credits it.
with
    windows as (select * from {{ ref("int_recs__windows") }} where signal = 'purchase'),

    both_grains as (
        select
            window_key,
            false as is_by_kind,
            anchor_key,
            product_key,
            pair_count,
            expected_count,
            anchor_count,
            product_count,
            excess_share,
            excess_share as own_share
        from {{ ref("int_recs__links") }}
        union all
        select
            window_key,
            true,
            anchor_family_key,
            family_key,
            pair_count,
            expected_count,
            anchor_count,
            product_count,
            excess_share,
            rest_share
        from {{ ref("int_recs__kind_links") }}
    ),

    links as (
        select windows.training_window, both_grains.*
        from both_grains
        inner join windows on both_grains.window_key = windows.window_key
    ),

    held_out_counts as (
        select windows.is_by_kind, counts.*
        from {{ ref("int_recs__product_counts") }} as counts
        inner join windows on counts.window_key = windows.window_key
        where windows.is_crediting
    ),

    -- The holdout is too short to prove many real links. One that training proved counts too, for
    -- no more than the held-out orders bear out, so a model gains nothing by its own luck.
    shares as (
        select links.*, links.own_share as borne_share
        from links
        where training_window = 'crediting'

        union all

        select
            links.*,
            least(
                links.own_share,
                1
                - anchors.partner_count
                / nullif(anchors.window_partner_count, 0)
                * products.partner_count
                / coalesce(pairs.pair_count, 1)
            )
        from links
        inner join
            held_out_counts as anchors
            on links.is_by_kind = anchors.is_by_kind
            and links.anchor_key = anchors.product_key
        inner join
            held_out_counts as products
            on links.is_by_kind = products.is_by_kind
            and links.product_key = products.product_key
        left join
            {{ ref("int_recs__pair_counts") }} as pairs
            on anchors.window_key = pairs.window_key
            and least(links.anchor_key, links.product_key) = pairs.low_key
            and greatest(links.anchor_key, links.product_key) = pairs.high_key
        where links.training_window = 'evaluation'
    )

select
    is_by_kind,
    anchor_key,
    product_key,
    anchor_count,
    product_count,
    excess_share * pair_count as excess_count,
    -- The product would be rarer without the link, and so would its chance meetings.
    case
        when borne_share > 0
        then 1 - (1 - borne_share) * (product_count - pair_count) / (product_count - expected_count)
        else 0
    end as extra_share
from shares
qualify
    row_number() over (partition by is_by_kind, anchor_key, product_key order by training_window)
    = 1
