-- One row per placement, anchor and product that it offers, after blocks and boosts. The shop's
-- bestsellers are tier 5, under the shop's own cue. offer_rank orders all offers at once, so that
-- lists can be merged on one integer.
with
    placements as (select * from {{ ref("int_recs__placements") }}),

    popularity as (select * from {{ ref("int_recs__popularity") }} where is_recommendable),

    overrides as (
        select
            placement_key,
            coalesce(anchor_key, {{ recs_shop_cue() }}) as anchor_key,
            product_key,
            bool_or(action = 'block') as is_blocked,
            max(weight) as weight
        from {{ ref("int_recs__placement_overrides") }}
        where action != 'pin'
        group by all
    ),

    bestsellers as (
        select placements.placement_key, popularity.product_key, popularity.group_share
        from placements
        inner join popularity on placements.window_key = popularity.window_key
        where placements.is_filled
    ),

    chain as (
        select
            placements.placement_key,
            candidates.anchor_key,
            candidates.product_key,
            candidates.tier,
            candidates.score,
            candidates.reason
        from {{ ref("int_recs__candidates") }} as candidates
        inner join placements on candidates.source = placements.source

        union all

        -- Once for the shop, and again for each anchor that boosts the product by a weight of its
        -- own.
        select
            bestsellers.placement_key,
            cues.anchor_key,
            bestsellers.product_key,
            5,
            bestsellers.group_share,
            'shop_best_seller'
        from bestsellers
        inner join
            (
                select placement_key, product_key, {{ recs_shop_cue() }} as anchor_key
                from bestsellers
                union
                select placement_key, product_key, anchor_key
                from overrides
            ) as cues
            on bestsellers.placement_key = cues.placement_key
            and bestsellers.product_key = cues.product_key
    ),

    allowed as (
        select
            chain.placement_key,
            chain.anchor_key,
            chain.product_key,
            chain.tier,
            chain.score * coalesce(for_anchor.weight, for_shop.weight, 1) as boosted_score,
            chain.reason,
            popularity.popularity_rank,
            placements.list_length
        from chain
        inner join placements on chain.placement_key = placements.placement_key
        left join
            popularity
            on placements.window_key = popularity.window_key
            and chain.product_key = popularity.product_key
        left join
            overrides as for_anchor
            on chain.placement_key = for_anchor.placement_key
            and chain.anchor_key = for_anchor.anchor_key
            and chain.product_key = for_anchor.product_key
        left join
            overrides as for_shop
            on chain.placement_key = for_shop.placement_key
            and for_shop.anchor_key = {{ recs_shop_cue() }}
            and chain.product_key = for_shop.product_key
        where
            coalesce(popularity.is_recommendable, false)
            and not coalesce(for_anchor.is_blocked or for_shop.is_blocked, false)
    ),

    -- A few spares stand in for what a cart rules out. The shop's tier makes up any more.
    kept as (
        select *
        from allowed
        qualify
            {{ recs_rank("placement_key, anchor_key", "boosted_score", tier="tier") }}
            <= case when tier < 4 then 3 * list_length else list_length + 2 end
            or tier = 5
    )

select
    row_number() over (
        order by placement_key, {{ recs_list_order("boosted_score", tier="tier") }}, anchor_key
    ) as offer_rank,
    placement_key,
    anchor_key,
    product_key,
    tier,
    boosted_score as score,
    reason
from kept
