-- One row per run that serves a placement, anchor and product that it offers, after blocks, boosts
-- and the rule on substitutes.
with
    boosts as (
        select
            rules.run_key,
            rules.anchor_key,
            matches.product_key,
            {{ recs_boost_weight() }} as weight
        from {{ ref("int_recs__candidates") }} as candidates
        inner join
            {{ ref("int_recs__run_rules") }} as rules
            on candidates.run_key = rules.run_key
            and candidates.anchor_key = rules.anchor_key
        inner join
            {{ ref("int_recs__rule_products") }} as matches
            on rules.rule_key = matches.rule_key
            and candidates.product_key = matches.product_key
        where rules.action = 'boost' and not matches.is_anchor
        group by all
    ),

    evidence as (
        select run_key, anchor_key, min(score) as least_score
        from {{ ref("int_recs__candidates") }}
        where
            step = {{ recs_step("model") }}
            and not {{ recs_is_weak("reason") }}
            and run_key in (select run_key from {{ ref("int_recs__run_rules") }} where weight > 1)
        group by all
    ),

    last_orders as (
        select distinct customers.window_key, members.product_key
        from {{ ref("int_recs__group_products") }} as members
        inner join
            {{ ref("int_recs__customers") }} as customers
            on members.group_key = customers.last_group_key
    ),

    -- The anchors that the shop had by then, and that a run can be asked about.
    asked as (
        select runs.run_key, known.product_key as anchor_key
        from {{ ref("int_recs__product_status") }} as known
        inner join {{ ref("int_recs__runs") }} as runs on known.window_key = runs.window_key
        left join
            last_orders
            on known.window_key = last_orders.window_key
            and known.product_key = last_orders.product_key
        where
            runs.placement is not null
            and (runs.asked_with = 'products' or last_orders.product_key is not null)
    ),

    allowed as (
        select
            candidates.run_key,
            candidates.anchor_key,
            candidates.product_key,
            shelf.popularity_rank,
            shelf.kind_key,
            candidates.step,
            -- A boost for every anchor must not lift a product over those with evidence, where it
            -- has next to none itself.
            case
                when
                    boosts.weight is null
                    and shelf.weight > 1
                    and candidates.step = {{ recs_step("model") }}
                    and {{ recs_is_weak("candidates.reason") }}
                then
                    greatest(
                        candidates.score,
                        least(candidates.score * shelf.weight, 0.99e0 * evidence.least_score)
                    )
                else candidates.score * coalesce(boosts.weight, shelf.weight)
            end as score,
            candidates.worth,
            candidates.reason,
            runs.is_summed
            and candidates.step
            in ({{ recs_step("model") }}, {{ recs_step("thin_model") }}) as is_summed,
            runs.list_length,
            -- An email is made for every customer, and alternatives do not add up, so these two
            -- would cost most and gain least by a long tail.
            runs.asked_with = 'last_order' or not runs.is_filled as is_kept_short
        from
            {{
                recs_within_fences(
                    ref("int_recs__candidates"), ref("int_recs__fences"), "anchor_key"
                )
            }} as candidates
        left join {{ ref("int_recs__runs") }} as runs on candidates.run_key = runs.run_key
        left join
            {{ ref("int_recs__shelf") }} as shelf
            on candidates.run_key = shelf.run_key
            and candidates.product_key = shelf.product_key
        left join
            {{ ref("int_recs__kinds") }} as anchors on candidates.anchor_key = anchors.product_key
        left join
            boosts
            on candidates.run_key = boosts.run_key
            and candidates.anchor_key = boosts.anchor_key
            and candidates.product_key = boosts.product_key
        left join
            evidence
            on candidates.run_key = evidence.run_key
            and candidates.anchor_key = evidence.anchor_key
        left join
            asked on candidates.run_key = asked.run_key and candidates.anchor_key = asked.anchor_key
        anti join
            {{ ref("int_recs__bars") }} as bars
            on candidates.run_key = bars.run_key
            and candidates.anchor_key = bars.anchor_key
            and candidates.product_key = bars.product_key
        where
            coalesce(shelf.product_key != asked.anchor_key, false)
            and coalesce(
                shelf.kind_key != anchors.kind_key or not runs.is_without_substitutes, true
            )
            and (shelf.is_shelf_product or not {{ recs_is_weak("candidates.reason") }})
        -- The first step to offer it. DuckDB would turn row_number() = 1 into a step that cannot
        -- spill.
        qualify
            lag(candidates.step) over (
                partition by candidates.run_key, candidates.anchor_key, candidates.product_key
                order by candidates.step
            )
            is null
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
                else case when is_kept_short then 4 * list_length else place end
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
    worth,
    is_summed,
    {{ recs_offer_rank("run_key", "product_key", "step", "score", "anchor_key") }} as offer_rank,
    reason
from kept
