-- One row per source of lists, anchor and product that it might show, by tier of the fallback
-- chain: 1 own history, 2 inherited by name, 3 own but thin history, 4 category. The anchor of a
-- reorder list is the customer.
{{ config(materialized="view") }}

with
    sources as (
        select distinct source, window_key, list_length from {{ ref("int_recs__placements") }}
    ),

    recommendable as (
        select product_key from {{ ref("int_recs__product_status") }} where is_recommendable
    ),

    own as (
        select
            sources.source,
            lists.cue_key as anchor_key,
            lists.product_key,
            1 as tier,
            lists.score,
            'complement' as reason
        from {{ ref("int_recs__expected_value") }} as lists
        inner join
            sources on lists.window_key = sources.window_key and sources.source = 'complements'

        union all

        select
            sources.source,
            lists.cue_key,
            lists.product_key,
            case when lists.is_anchor_supported then 1 else 3 end as tier,
            lists.score,
            lists.reason
        from {{ ref("int_recs__blend_lists") }} as lists
        inner join
            sources
            on lists.window_key = sources.window_key
            and sources.source in ('purchases', 'views')
    ),

    -- Only these anchors need the lower tiers.
    short_anchors as (
        select
            sources.source,
            sources.window_key,
            sources.list_length,
            products.product_key as anchor_key,
            products.category
        from sources
        cross join {{ ref("int_recs__products") }} as products
        left join
            (
                select own.source, own.anchor_key, count(*) as offer_count
                from own
                semi join recommendable on own.product_key = recommendable.product_key
                where own.tier = 1
                group by all
            ) as own_counts
            on sources.source = own_counts.source
            and products.product_key = own_counts.anchor_key
        where
            sources.source != 'due'
            and coalesce(own_counts.offer_count, 0) < sources.list_length + 2
    ),

    inherited as (
        select anchors.source, anchors.anchor_key, lists.product_key, lists.score
        from short_anchors as anchors
        inner join
            {{ ref("int_recs__similar_names") }} as lists
            on anchors.window_key = lists.window_key
            and anchors.anchor_key = lists.cue_key
        where anchors.source != 'complements'

        union all

        -- A lender is the anchor's substitute, so in a basket only its complements are borrowed.
        select anchors.source, anchors.anchor_key, own.product_key, own.score
        from short_anchors as anchors
        inner join
            {{ ref("int_recs__lenders") }} as lenders
            on anchors.window_key = lenders.window_key
            and anchors.anchor_key = lenders.product_key
        inner join own on anchors.source = own.source and lenders.lender_key = own.anchor_key
        where anchors.source = 'complements' and lenders.lender_rank = 1
    ),

    category_lists as (
        select lists.*
        from {{ ref("int_recs__category_top_sellers") }} as lists
        semi join recommendable on lists.product_key = recommendable.product_key
        qualify
            {{ recs_rank("lists.window_key, lists.cue_key", "lists.score", "lists.product_key") }}
            <= 2 * (select max(list_length) from sources)
            or lists.product_key in (select product_key from {{ ref("int_recs__overrides") }})
    ),

    chain as (
        select *
        from own

        union all

        select source, anchor_key, product_key, 2, score, 'inherited'
        from inherited

        union all

        select
            anchors.source,
            anchors.anchor_key,
            lists.product_key,
            4,
            lists.score,
            'category_best_seller'
        from short_anchors as anchors
        inner join
            category_lists as lists
            on anchors.window_key = lists.window_key
            and {{ recs_category_cue("anchors.category") }} = lists.cue_key

        union all

        select 'due', customer_key, product_key, 1, score, 'due_again'
        from {{ ref("int_recs__due_products") }}
    )

select chain.*
from chain
left join {{ ref("int_recs__product_traits") }} as anchors on chain.anchor_key = anchors.product_key
left join
    {{ ref("int_recs__product_traits") }} as products on chain.product_key = products.product_key
where
    chain.anchor_key != chain.product_key
    -- Links were screened when they were found.
    and not case
        when chain.source = 'complements' and chain.tier > 1
        then {{ recs_is_substitute("anchors", "products") }}
        else false
    end
qualify
    row_number() over (
        partition by chain.source, chain.anchor_key, chain.product_key order by chain.tier
    )
    = 1
