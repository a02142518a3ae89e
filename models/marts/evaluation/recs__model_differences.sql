-- One row per protocol and ordered pair of models: their difference in hit rate, case by case.
with
    models as (
        select
            run_key,
            protocol,
            model,
            recommender != 'challenger'
            and row_number() over (
                partition by protocol order by recommender = 'challenger', hit_rate desc, model
            )
            = 1 as is_best
        from {{ ref("int_recs__run_metrics") }}
        where study = 'comparison'
    ),

    results as (
        select run_key, case_key, cast(is_hit as int) as hit_count
        from {{ ref("int_recs__case_results") }}
        where run_key in (select run_key from models)
    ),

    differences as (
        select
            ours.run_key,
            others.run_key as other_run_key,
            count(*) as case_count,
            avg(ours.hit_count - others.hit_count) as difference,
            {{ recs_z95() }}
            * sqrt(var_samp(ours.hit_count - others.hit_count) / count(*)) as margin
        from results as ours
        inner join
            results as others on ours.case_key = others.case_key and ours.run_key != others.run_key
        group by all
    )

select
    ours.protocol,
    ours.model,
    others.model as other_model,
    others.is_best as is_against_best,
    differences.case_count,
    differences.difference as hit_rate_difference,
    differences.difference - differences.margin as difference_low,
    differences.difference + differences.margin as difference_high,
    -- Fewer than four cases on which the two disagree can never be more than luck.
    abs(differences.difference) > differences.margin
    and round(abs(differences.difference) * differences.case_count) >= 4 as is_beyond_noise
from differences
inner join models as ours on differences.run_key = ours.run_key
inner join models as others on differences.other_run_key = others.run_key
