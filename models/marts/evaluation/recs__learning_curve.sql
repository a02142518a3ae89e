-- One row per length of history: a list learned from only that much, against the fallback on the
-- same cases.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    results as (select * from {{ ref("int_recs__case_results") }}),

    curve as (
        select
            runs.protocol,
            runs.level as history_count,
            count(*) as case_count,
            {{ recs_share("own.is_hit") }} as own_hit_rate,
            {{ recs_share("fallback.is_hit") }} as fallback_hit_rate
        from runs
        inner join results as own on runs.run_key = own.run_key
        inner join
            {{ ref("int_recs__cold_cases") }} as cases
            on own.case_key = cases.case_key
            and runs.level <= cases.history_count
        inner join results as fallback on own.case_key = fallback.case_key
        where
            runs.study = 'learning_curve'
            and fallback.run_key
            in (select run_key from runs where model = 'similar_names' and study = 'cold_start')
        group by all
    )

select
    *,
    own_hit_rate > fallback_hit_rate as is_enough,
    history_count
    / (select median(daily_rate) from {{ ref("int_recs__history_rates") }}) as typical_days
from curve
