-- One row per window, anchor with a lender, and product: the anchor's lenders, their lists and its
-- category's bestsellers, pooled. It uses none of the anchor's own history.
with
    lenders as (select * from {{ ref("int_recs__lenders") }}),

    -- The category has the say of a lender with a quarter of the name in common.
    advisers as (
        select window_key, product_key as anchor_key, lender_key as cue_key, similarity as weight
        from lenders
        union all
        select
            lenders.window_key,
            lenders.product_key,
            {{ recs_category_cue("products.category") }},
            0.25e0
        from lenders
        inner join
            {{ ref("int_recs__products") }} as products
            on lenders.product_key = products.product_key
        where lenders.lender_rank = 1 and products.category is not null
    ),

    lists as (
        select window_key, cue_key, product_key, score
        from {{ ref("int_recs__blend") }}
        union all
        select window_key, cue_key, product_key, score
        from {{ ref("int_recs__category_top_sellers") }}
    ),

    advice as (
        select
            lists.window_key,
            lists.cue_key,
            lists.product_key,
            lists.score / nullif(
                max(lists.score) over (partition by lists.window_key, lists.cue_key), 0
            ) as score
        from lists
        semi join
            advisers on lists.window_key = advisers.window_key and lists.cue_key = advisers.cue_key
        qualify
            {{ recs_rank("lists.window_key, lists.cue_key", "lists.score", "lists.product_key") }}
            <= {{ recs_longest_list() }}

        union all

        -- A lender counts as much as the best product of its own list.
        select distinct window_key, lender_key, lender_key, 1e0
        from lenders
    )

select
    advisers.window_key,
    advisers.anchor_key as cue_key,
    advice.product_key,
    {{ recs_exact_sum("advisers.weight * advice.score") }} as score,
    'inherited' as reason
from advisers
inner join advice on advisers.window_key = advice.window_key and advisers.cue_key = advice.cue_key
where advisers.anchor_key != advice.product_key and advice.score > 0
group by all
