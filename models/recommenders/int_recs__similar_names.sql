-- One row per window, anchor and product: the anchor's lenders themselves and their lists, pooled.
-- It uses none of the anchor's own history.
with
    lenders as (select * from {{ ref("int_recs__lenders") }}),

    lender_keys as (select distinct window_key, lender_key from lenders),

    lender_lists as (
        select
            lists.window_key,
            lists.cue_key as lender_key,
            lists.product_key,
            lists.score
            / max(lists.score) over (partition by lists.window_key, lists.cue_key) as score
        from {{ ref("int_recs__blend_lists") }} as lists
        semi join
            lender_keys
            on lists.window_key = lender_keys.window_key
            and lists.cue_key = lender_keys.lender_key
        qualify
            {{ recs_rank("lists.window_key, lists.cue_key", "lists.score", "lists.product_key") }}
            <= {{ var("recs_product_page_length") }}

        union all

        -- A lender counts as much as the best product of its own list.
        select window_key, lender_key, lender_key as product_key, 1e0 as score
        from lender_keys
    )

select
    lenders.window_key,
    lenders.product_key as cue_key,
    lender_lists.product_key,
    sum(lenders.similarity * lender_lists.score) as score
from lenders
inner join
    lender_lists
    on lenders.window_key = lender_lists.window_key
    and lenders.lender_key = lender_lists.lender_key
where lenders.product_key != lender_lists.product_key
group by all
