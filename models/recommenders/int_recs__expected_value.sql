-- One row per window, anchor and product of another kind: the extra sales to expect from one order
-- of the anchor. It is the chance of the product, by blend, times what such a sale would earn.
with
    votes as (
        select *
        from {{ ref("int_recs__votes") }}
        where {{ recs_is_run_in("window_key", "expected_value") }}
    ),

    -- Votes only compare products. This turns them into shares of the anchor's orders.
    scales as (
        select
            window_key,
            coalesce(nullif(round(sum(pair_weight) / nullif(sum(vote * group_weight), 0), 6), 0), 1) as scale
        from votes
        group by all
    ),

    sales as (select * from {{ ref("int_recs__sale_values") }}),

    kinds as (select * from {{ ref("int_recs__kinds") }}),

    judged as (
        select
            votes.*,
            anchors.sale_value as anchor_value,
            products.sale_value,
            votes.pair_count > 1.5e0 * votes.expected_count as is_raised,
            case
                when links.product_key is not null
                then 'complement'
                when kind_links.family_key is not null
                then 'category_complement'
                when is_raised or votes.pair_count = 0
                then {{ recs_vote_reason("votes", "kind_links") }}
                else 'category_best_seller'
            end as reason,
            -- A pair that has not been proven is taken at a part of its word.
            coalesce(
                links.excess_share,
                greatest(
                    coalesce(greatest(kind_links.rest_share, kind_links.excess_share / 4), 0),
                    (votes.pair_count - 1.5e0 * votes.expected_count) / (votes.pair_count + 2) / 2,
                    0.02e0
                )
            ) as extra_share,
            coalesce(links.anchor_count, kind_links.anchor_count, 0) as anchor_count,
            coalesce(links.product_count, kind_links.product_count, 0) as product_count,
            coalesce(links.excess_share * links.pair_count, kind_links.excess_share * kind_links.pair_count, 0) as excess_count
        from votes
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
        left join kinds on votes.anchor_key = kinds.product_key
        anti join
            {{ ref("int_recs__substitutes") }} as substitutes
            on votes.window_key = substitutes.window_key
            and votes.anchor_key = substitutes.anchor_key
            and votes.product_key = substitutes.product_key
        where coalesce(kinds.kind_key != votes.family_key, true)
    ),

    scored as (
        select
            judged.window_key,
            judged.anchor_key as cue_key,
            judged.product_key,
            judged.popularity_rank,
            judged.pair_count,
            judged.reason,
            scales.scale * judged.vote * judged.extra_share * judged.sale_value
            * coalesce({{ recs_cause_chance("judged") }}, 0.5e0) as score
        from judged
        left join scales on judged.window_key = scales.window_key
    )

select window_key, cue_key, product_key, score, reason
from scored
qualify
    {{ recs_rank("window_key, cue_key") }}
    <= case when pair_count > 0 then {{ recs_vote_count() }} else 3 * {{ var("recs_list_length") }} end
