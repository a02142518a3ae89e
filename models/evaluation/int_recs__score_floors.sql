-- One row per case and run that takes the best score over its cues: a score that a full list of
-- products already reaches among each cue's leaders. Nothing below it can be shown, so the scorer
-- skips nine rows in ten and still gives the same lists.
with
    leaders as (
        select scores.*, runs.list_length, runs.skips_owned
        from {{ ref("int_recs__run_scores") }} as scores
        inner join {{ ref("int_recs__runs") }} as runs on scores.run_key = runs.run_key
        where runs.combine = 'max' and runs.protocol = 'basket' and runs.case_set != 'cold'
        qualify
            row_number() over (
                partition by scores.run_key, scores.cue_key order by scores.score desc
            )
            <= 2 * runs.list_length
    ),

    reached as (
        select
            leaders.run_key,
            cues.case_key,
            leaders.list_length,
            leaders.product_key,
            max(leaders.score) as score
        from {{ ref("int_recs__cues") }} as cues
        inner join leaders on cues.case_set = leaders.case_set and cues.cue_key = leaders.cue_key
        anti join
            {{ ref("int_recs__exclusions") }} as exclusions
            on cues.case_key = exclusions.case_key
            and leaders.product_key = exclusions.product_key
            and leaders.skips_owned = exclusions.skips_owned
        group by all
    )

-- Lowered by a hair, as scores that round to the same value tie.
select run_key, case_key, score - 1e-9 as score_floor
from reached
qualify row_number() over (partition by run_key, case_key order by score desc) = list_length
