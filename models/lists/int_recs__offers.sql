-- One row per run that serves a placement, anchor and product that it offers, after blocks, boosts
-- and the rule on substitutes.
with
    boosts as (
        select run_key, anchor_key, product_key, max(weight) as weight
        from {{ ref("int_recs__run_overrides") }}
        where action = 'boost' and anchor_key is not null
        group by all
    ),

    allowed as (
        select
            candidates.run_key,
            candidates.anchor_key,
            candidates.product_key,
            shelf.popularity_rank,
            shelf.kind_key,
            candidates.step,
            candidates.score * coalesce(boosts.weight, shelf.weight) as score,
            candidates.reason,
            runs.is_summed
            and candidates.step
            in ({{ recs_step("model") }}, {{ recs_step("thin_model") }}) as is_summed,
            runs.list_length
        from {{ ref("int_recs__candidates") }} as candidates
        left join {{ ref("int_recs__runs") }} as runs on candidates.run_key = runs.run_key
        left join
            {{ ref("int_recs__shelf") }} as shelf
            on candidates.run_key = shelf.run_key
            and candidates.product_key = shelf.product_key
        left join
            {{ ref("int_recs__products") }} as anchors
            on candidates.anchor_key = anchors.product_key
        left join
            boosts
            on candidates.run_key = boosts.run_key
            and candidates.anchor_key = boosts.anchor_key
            and candidates.product_key = boosts.product_key
        semi join
            {{ ref("int_recs__product_status") }} as known
            on runs.window_key = known.window_key
            and candidates.anchor_key = known.product_key
        anti join
            {{ ref("int_recs__bars") }} as bars
            on candidates.run_key = bars.run_key
            and candidates.anchor_key = bars.anchor_key
            and candidates.product_key = bars.product_key
        where
            coalesce(shelf.product_key != candidates.anchor_key, false)
            and coalesce(shelf.kind_key != anchors.kind_key, true)
        qualify
            row_number() over (
                partition by candidates.run_key, candidates.anchor_key, candidates.product_key
                order by candidates.step
            )
            = 1
    ),

    -- A few spare fallbacks stand in for what a cart rules out.
    kept as (
        select *, cast({{ recs_rank("run_key, anchor_key", step="step") }} as int) as place
        from allowed
        qualify
            place <= case
                step
                when {{ recs_step("inherited") }}
                then 3 * list_length
                when {{ recs_step("category") }}
                then list_length + 2
                else place
            end
    )

select
    run_key,
    anchor_key,
    product_key,
    popularity_rank,
    kind_key,
    step,
    score,
    is_summed,
    {{ recs_offer_rank("run_key", "product_key", "step", "score", "anchor_key") }} as offer_rank,
    reason
from kept
