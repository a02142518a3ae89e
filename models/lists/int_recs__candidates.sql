-- One row per run that serves a placement, anchor, step of the fallback chain and product that the
-- step puts forward.
with
    runs as (
        select *
        from {{ ref("int_recs__runs") }}
        where placement is not null and is_ranked and asked_with != 'customer'
    ),

    scores as ({{ recs_run_scores(["product", "category"], "runs", is_served=true) }}),

    own as (
        select
            scores.run_key,
            cues.anchor_key,
            scores.product_key,
            scores.score,
            scores.worth,
            case
                when scores.reason != 'seen_together'
                then scores.reason
                when runs.signal = 'view'
                then 'viewed_together'
                else 'bought_together'
            end as reason,
            -- An anchor with no evidence of its own or its kind's does better with an inherited
            -- list.
            case
                when
                    runs.cue = 'product'
                    and bool_and(
                        scores.reason = 'similar_name' or {{ recs_is_filler("scores.reason") }}
                    ) over (partition by scores.run_key, scores.cue_key)
                then {{ recs_step("thin_model") }}
                else {{ recs_step("model") }}
            end as step
        from scores
        inner join runs on scores.run_key = runs.run_key
        left join {{ ref("int_recs__cues") }} as cues on scores.cue_key = cues.cue_key
    ),

    own_counts as (
        select own.run_key, own.anchor_key, count(shelf.product_key) as offer_count
        from own
        left join
            {{ ref("int_recs__shelf") }} as shelf
            on own.run_key = shelf.run_key
            and own.product_key = shelf.product_key
        where own.step = {{ recs_step("model") }}
        group by all
    ),

    -- Only these anchors need the later steps.
    short_anchors as (
        select
            runs.run_key,
            runs.window_key,
            runs.is_without_substitutes,
            products.product_key as anchor_key,
            products.category
        from runs
        cross join {{ ref("int_recs__products") }} as products
        left join
            own_counts
            on runs.run_key = own_counts.run_key
            and products.product_key = own_counts.anchor_key
        where
            runs.cue in ('product', 'category')
            and runs.is_filled
            and coalesce(own_counts.offer_count, 0) < runs.list_length + 2
    ),

    inherited as (
        select anchors.run_key, anchors.anchor_key, lists.product_key, lists.score
        from short_anchors as anchors
        inner join
            {{ ref("int_recs__similar_names") }} as lists
            on anchors.window_key = lists.window_key
            and anchors.anchor_key = lists.cue_key
        where not anchors.is_without_substitutes

        union all

        -- A lender is the anchor's substitute, so here only what goes with it is borrowed.
        select anchors.run_key, anchors.anchor_key, own.product_key, own.score
        from short_anchors as anchors
        inner join
            {{ ref("int_recs__lenders") }} as lenders
            on anchors.window_key = lenders.window_key
            and anchors.anchor_key = lenders.product_key
        inner join own on anchors.run_key = own.run_key and lenders.lender_key = own.anchor_key
        where
            anchors.is_without_substitutes
            and lenders.lender_rank = 1
            and not {{ recs_is_weak("own.reason") }}
    ),

    boosts as (
        select distinct run_key, anchor_key, product_key, current_share
        from {{ ref("int_recs__run_overrides") }}
        where action = 'boost' and anchor_key is not null
    ),

    category_sellers as (
        select shelf.*, runs.list_length, products.category
        from {{ ref("int_recs__shelf") }} as shelf
        inner join runs on shelf.run_key = runs.run_key
        left join
            {{ ref("int_recs__products") }} as products on shelf.product_key = products.product_key
        where products.category is not null and shelf.current_share > 0 and shelf.is_shelf_product
        qualify
            {{
                recs_fits_kind(
                    "shelf.kind_key",
                    recs_rank(
                        "shelf.run_key, products.category, shelf.kind_key",
                        "shelf.current_share * shelf.weight",
                        "shelf.popularity_rank",
                    ),
                )
            }}
    ),

    category_lists as (
        select
            sellers.run_key, sellers.category, sellers.product_key, sellers.current_share as score
        from category_sellers as sellers
        left join
            (select distinct run_key, product_key from boosts) as boosted
            on sellers.run_key = boosted.run_key
            and sellers.product_key = boosted.product_key
        qualify
            {{ recs_rank("sellers.run_key, category", "current_share * weight") }}
            <= 2 * list_length
            or boosted.product_key is not null
    )

select run_key, anchor_key, product_key, step, score, worth, reason
from own

union all

select run_key, anchor_key, product_key, {{ recs_step("inherited") }}, score, 1, 'inherited'
from inherited

union all

select
    anchors.run_key,
    anchors.anchor_key,
    lists.product_key,
    {{ recs_step("category") }},
    lists.score,
    1,
    'category_best_seller'
from short_anchors as anchors
inner join
    category_lists as lists on anchors.run_key = lists.run_key and anchors.category = lists.category

union all

-- A bestseller again, for each anchor that boosts it by a weight of its own.
select
    boosts.run_key,
    boosts.anchor_key,
    boosts.product_key,
    {{ recs_step("shop") }},
    boosts.current_share,
    1,
    'shop_best_seller'
from boosts
inner join runs on boosts.run_key = runs.run_key
where runs.filler_count > 0
