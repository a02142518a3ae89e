-- One row per window, anchor and product of another kind that it votes for: what one such sale
-- earns. That is its usual value, times the chance that it is extra and that the anchor led to it.
{{ config(materialized="view") }}

with
    sales as (select * from {{ ref("int_recs__sale_values") }}),

    judged as (
        select
            votes.*,
            anchors.sale_value as anchor_value,
            products.sale_value,
            products.earned_value,
            votes.pair_count
            - 1.5e0 * votes.expected_count
            - sqrt(votes.expected_count) as surplus_count,
            case
                when links.product_key is not null
                then 'complement'
                when kind_links.family_key is not null
                then 'category_complement'
                when surplus_count > 0 or votes.pair_count = 0
                then {{ recs_vote_reason("votes", "kind_links") }}
                else {{ recs_filler_reason("votes") }}
            end as reason,
            -- A pair's own link speaks for it. Without one, its kinds' link does, and what has not
            -- been proven is taken at a small part of its word.
            coalesce(
                links.excess_share,
                greatest(
                    coalesce(greatest(kind_links.rest_share, kind_links.excess_share / 4), 0),
                    surplus_count / (votes.pair_count + 2) / 5,
                    0.02e0
                )
            ) as extra_share,
            coalesce(links.anchor_count, kind_links.anchor_count, 0) as anchor_count,
            coalesce(links.product_count, kind_links.product_count, 0) as product_count,
            coalesce(
                links.excess_share * links.pair_count,
                kind_links.excess_share * kind_links.pair_count,
                0
            ) as excess_count
        from {{ ref("int_recs__votes") }} as votes
        left join
            {{ ref("int_recs__links") }} as links
            on votes.window_key = links.window_key
            and votes.anchor_key = links.anchor_key
            and votes.product_key = links.product_key
        left join
            {{ ref("int_recs__kind_links") }} as kind_links
            on votes.window_key = kind_links.window_key
            and votes.anchor_family_key = kind_links.anchor_family_key
            and votes.family_key = kind_links.family_key
        left join
            sales as anchors
            on votes.window_key = anchors.window_key
            and votes.anchor_key = anchors.product_key
        left join
            sales as products
            on votes.window_key = products.window_key
            and votes.product_key = products.product_key
        left join {{ ref("int_recs__kinds") }} as kinds on votes.anchor_key = kinds.product_key
        anti join
            {{ ref("int_recs__substitutes") }} as substitutes
            on votes.window_key = substitutes.window_key
            and votes.anchor_key = substitutes.anchor_key
            and votes.product_key = substitutes.product_key
        -- What only a few customers buy together, again and again, says nothing about the next.
        anti join
            (
                select * from {{ ref("int_recs__pair_checks") }} where not has_enough_customers
            ) as habits
            on votes.window_key = habits.window_key
            and least(votes.anchor_key, votes.product_key) = habits.low_key
            and greatest(votes.anchor_key, votes.product_key) = habits.high_key
        where coalesce(kinds.kind_key != votes.family_key, true)
    )

select
    window_key,
    anchor_key,
    product_key,
    popularity_rank,
    pair_count,
    vote,
    reason,
    extra_share * earned_value * coalesce({{ recs_cause_chance("judged") }}, 0.5e0) as worth
from judged
