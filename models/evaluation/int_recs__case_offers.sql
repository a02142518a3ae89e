-- One row per run on held-out cases, anchor and product: the offers of the served lists as they
-- are, and those of every model on its own, for the anchors that cases hold.
with
    runs as (select * from {{ ref("int_recs__runs") }} where placement is null),

    scores as (
        {{ recs_run_scores(["product", "category"], "runs") }}

        union all

        select runs.run_key, rules.anchor_key, rules.product_key, rules.lift, 1, 'complement'
        from {{ ref("int_recs__floored_rules") }} as rules
        inner join runs on rules.window_key = runs.window_key and rules.support_floor = runs.level
        where runs.study = 'floor_sweep'

        union all

        select runs.run_key, lists.cue_key, lists.product_key, lists.score, 1, 'thin_history'
        from {{ ref("int_recs__short_history") }} as lists
        inner join runs on lists.window_key = runs.window_key and lists.history_count = runs.level
        where runs.study = 'learning_curve'
    ),

    cues as (
        select runs.run_key, runs.window_key, runs.is_summed, cues.anchor_key, cues.cue_key
        from
            (
                select distinct case_set, product_key
                from {{ ref("int_recs__case_products") }}
                where role = 'context'
            ) as context
        inner join {{ ref("int_recs__cues") }} as cues on context.product_key = cues.anchor_key
        inner join runs on context.case_set = runs.case_set
    ),

    offers as (
        select
            cues.run_key,
            cues.anchor_key,
            scores.product_key,
            popularity.popularity_rank,
            scores.score,
            scores.worth,
            cues.is_summed
        from scores
        inner join cues on scores.run_key = cues.run_key and scores.cue_key = cues.cue_key
        left join
            {{ ref("int_recs__popularity") }} as popularity
            on cues.window_key = popularity.window_key
            and scores.product_key = popularity.product_key
    )

select *
from {{ ref("int_recs__offers") }}
where run_key in (select run_key from {{ ref("int_recs__runs") }} where case_set is not null)

union all

select
    run_key,
    anchor_key,
    product_key,
    popularity_rank,
    null,
    {{ recs_step("model") }},
    score,
    worth,
    is_summed,
    {{ recs_offer_rank("run_key", "product_key", none, "score", "anchor_key") }},
    'model'
from offers
