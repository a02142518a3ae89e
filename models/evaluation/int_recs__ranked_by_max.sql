-- One row per run, case and place, for models that take each product's best score over the cues.
with
    lookups as (
        select
            runs.run_key,
            runs.skips_owned,
            runs.list_length,
            cues.case_key,
            cues.cue_key,
            floors.score_floor
        from {{ ref("int_recs__cues") }} as cues
        inner join {{ ref("int_recs__runs") }} as runs on cues.case_set = runs.case_set
        left join
            {{ ref("int_recs__score_floors") }} as floors
            on runs.run_key = floors.run_key
            and cues.case_key = floors.case_key
        where runs.combine = 'max'
    ),

    combined as (
        select
            lookups.run_key,
            lookups.case_key,
            lookups.skips_owned,
            lookups.list_length,
            scores.product_key,
            scores.tie_rank,
            max(scores.score) as score
        from lookups
        inner join
            {{ ref("int_recs__run_scores") }} as scores
            on lookups.run_key = scores.run_key
            and lookups.cue_key = scores.cue_key
            and coalesce(lookups.score_floor, 0) <= scores.score
        group by all
    )

select
    combined.run_key,
    combined.case_key,
    {{ recs_rank("combined.run_key, combined.case_key", "combined.score", "combined.tie_rank") }}
    as place,
    combined.product_key
from combined
anti join
    {{ ref("int_recs__exclusions") }} as exclusions
    on combined.case_key = exclusions.case_key
    and combined.product_key = exclusions.product_key
    and combined.skips_owned = exclusions.skips_owned
qualify place <= combined.list_length
