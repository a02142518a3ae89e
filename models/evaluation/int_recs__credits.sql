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

    held_out_counts as (
        select *
        from {{ ref("int_recs__product_counts") }}
        where window_key in (select window_key from held_out)
    ),

    held_out_pairs as (
        select *
        from {{ ref("int_recs__pair_counts") }}
        where window_key in (select window_key from held_out)
    ),

    -- The holdout is too short to prove many real links. One that training proved counts too, for
    -- no more than the held-out orders bear out, so a model gains nothing by its own luck.
    shares as (
        select links.*, links.excess_share as borne_share
        from links
        where training_window = 'crediting'

        union all

        select
            links.*,
            least(
                links.excess_share,
                1
                - anchors.partner_count
                / nullif(anchors.window_partner_count, 0)
                * products.partner_count
                / coalesce(pairs.pair_count, 1)
            )
        from links
        inner join held_out_counts as anchors on links.anchor_key = anchors.product_key
        inner join held_out_counts as products on links.product_key = products.product_key
        left join
            held_out_pairs as pairs
            on least(links.anchor_key, links.product_key) = pairs.low_key
            and greatest(links.anchor_key, links.product_key) = pairs.high_key
        where links.training_window = 'evaluation'
    ),

    best as (
        select *, excess_share * pair_count as excess_count
        from shares
        qualify
            row_number() over (partition by anchor_key, product_key order by training_window) = 1
    ),

    sales as (
        select *
        from {{ ref("int_recs__sale_values") }}
        where window_key in (select window_key from held_out) and sale_value > 0
    ),

    weighed as (
        select
            best.anchor_key,
            best.product_key,
            products.sale_value,
            -- The product would be rarer without the link, and so would its chance meetings.
            case
                when best.borne_share > 0
                then
                    1
                    - (1 - best.borne_share)
                    * (best.product_count - best.pair_count)
                    / (best.product_count - best.expected_count)
                else 0
            end as extra_share,
            {{ recs_cause_weight("anchors.sale_value", "best.anchor_count", "best.excess_count") }}
            as anchor_weight,
            {{
                recs_cause_weight(
                    "products.sale_value", "best.product_count", "best.excess_count"
                )
            }} as product_weight
        from best
        inner join sales as anchors on best.anchor_key = anchors.product_key
        inner join sales as products on best.product_key = products.product_key
    )

select
    anchor_key,
    product_key,
    sale_value * extra_share * anchor_weight / (anchor_weight + product_weight) as credit
from weighed
