-- One row per run, cue and product: every model's scores in one shape, for the cues that cases
-- hold.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    learned as (
        {{ recs_recommender_scores() }}

        union all

        select 'short_history', history_count, window_key, cue_key, product_key, score, 0e0
        from {{ ref("int_recs__short_history") }}
    ),

    scores as (
        select runs.run_key, learned.cue_key, learned.product_key, learned.score, learned.boost
        from learned
        inner join
            runs
            on learned.recommender = runs.recommender
            and learned.variant = runs.variant
            and learned.window_key = runs.window_key

        union all

        select runs.run_key, challengers.anchor_key, challengers.product_key, challengers.score, 0e0
        from {{ ref("int_recs__challengers") }} as challengers
        inner join runs on challengers.model = runs.model and challengers.protocol = runs.case_set
        where runs.recommender = 'challenger'
    )

select
    runs.case_set,
    scores.*,
    -- Ties go to the more popular product; one never seen in training comes last.
    coalesce(counts.popularity_rank, 1000000000 + scores.product_key) as tie_rank
from scores
inner join runs on scores.run_key = runs.run_key
left join
    {{ ref("int_recs__product_counts") }} as counts
    on runs.window_key = counts.window_key
    and scores.product_key = counts.product_key
semi join
    {{ ref("int_recs__cues") }} as cues
    on runs.case_set = cues.case_set
    and scores.cue_key = cues.cue_key
