-- One row per protocol and ordered pair of models: their difference in hit rate, customer by
-- customer.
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
    )

select
    ours.protocol,
    ours.model,
    others.model as other_model,
    others.is_best as is_against_best,
    hits.case_count,
    hits.difference / hits.case_count as hit_rate_difference,
    (hits.difference - hits.margin) / hits.case_count as difference_low,
    (hits.difference + hits.margin) / hits.case_count as difference_high,
    hits.is_beyond_noise
from {{ ref("int_recs__run_differences") }} as hits
inner join models as ours on hits.run_key = ours.run_key
inner join models as others on hits.other_run_key = others.run_key
where hits.measure = 'hits'
