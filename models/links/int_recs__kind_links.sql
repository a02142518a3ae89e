-- One row per purchase window, and ordered pair of kinds that are complements: the share of their
-- joint orders that is beyond chance, and that share for products with no link of their own.
with
    kinds as (select * from {{ ref("int_recs__kinds") }}),

    raised as (select * from {{ ref("int_recs__raised_pairs") }}),

    known_pairs as (
        select
            window_key,
            anchor_key,
            product_key,
            pair_count - expected_count as excess_count,
            false as is_substitute
        from {{ ref("int_recs__links") }}
        union all
        select
            substitutes.window_key,
            substitutes.anchor_key,
            substitutes.product_key,
            raised.pair_count - raised.expected_count,
            true
        from {{ ref("int_recs__substitutes") }} as substitutes
        inner join
            raised
            on substitutes.window_key = raised.window_key
            and least(substitutes.anchor_key, substitutes.product_key) = raised.low_key
            and greatest(substitutes.anchor_key, substitutes.product_key) = raised.high_key
    ),

    -- One camera and its own battery say nothing about other cameras and other batteries.
    known as (
        select
            known_pairs.window_key,
            anchors.family_key as anchor_family_key,
            products.family_key,
            round(sum(known_pairs.excess_count), 6) as excess_count,
            round(
                sum(known_pairs.excess_count * cast(known_pairs.is_substitute as int)), 6
            ) as substitute_count
        from known_pairs
        left join kinds as anchors on known_pairs.anchor_key = anchors.product_key
        left join kinds as products on known_pairs.product_key = products.product_key
        group by all
    ),

    rests as (
        select
            windows.window_key,
            links.anchor_key as anchor_family_key,
            links.product_key as family_key,
            links.pair_count,
            links.customer_count,
            links.expected_count,
            links.anchor_count,
            links.product_count,
            links.excess_share,
            links.pair_count - coalesce(known.excess_count, 0) as rest_count
        from {{ ref("int_recs__links") }} as links
        inner join
            {{ ref("int_recs__windows") }} as windows on links.window_key = windows.kind_window_key
        left join
            known
            on windows.window_key = known.window_key
            and links.anchor_key = known.anchor_family_key
            and links.product_key = known.family_key
        where
            not windows.is_by_kind
            and coalesce(known.substitute_count, 0) < (links.pair_count - links.expected_count) / 2
    )

select
    *,
    case
        when {{ recs_link_evidence("rest_count", "expected_count") }} > 2
        then excess_share * (1 - expected_count / rest_count) / (1 - expected_count / pair_count)
        else 0
    end as rest_share
from rests
