-- One row per run, case and place, for models that add up each product's scores over the cues.
-- It handles more rows than any other model, so nothing is joined to the votes.
with
    scores as (
        select *
        from {{ ref("int_recs__run_scores") }}
        where run_key in (select run_key from {{ ref("int_recs__runs") }} where combine = 'sum')
    ),

    -- A product in the context vetoes itself.
    entries as (
        select case_set, run_key, cue_key, product_key, tie_rank, score, boost
        from scores
        union all
        select distinct
            case_set, run_key, product_key, product_key, tie_rank, cast('-infinity' as double), 0e0
        from scores
    ),

    -- Unpacked from arrays, a case's votes arrive together and are summed in cache. A plain join
    -- scatters them, and takes several times the time and memory.
    cue_lists as (
        select
            case_set,
            run_key,
            cue_key,
            array_agg({{ recs_struct("product_key", "tie_rank", "score", "boost") }}) as entries
        from entries
        group by all
    ),

    votes as (
        select cue_lists.run_key, cues.case_key, {{ recs_unnest("cue_lists.entries") }} as entry
        from {{ ref("int_recs__cues") }} as cues
        inner join
            cue_lists on cues.case_set = cue_lists.case_set and cues.cue_key = cue_lists.cue_key
    ),

    combined as (
        select
            run_key,
            case_key,
            entry.product_key,
            entry.tie_rank,
            sum(entry.score) * (1 + sum(entry.boost)) as score
        from votes
        group by all
    ),

    best as (
        select
            run_key,
            case_key,
            {{ recs_best("product_key", "score", "tie_rank", recs_longest_list()) }} as product_keys
        from combined
        where score > cast('-infinity' as double)
        group by all
    )

select run_key, case_key, {{ recs_unnest_in_order("product_keys", "place", "product_key") }}
from best
