-- One row per placement and date of a rebuild in the holdout: how that build's lists did until the
-- next, beside the lists that stayed as they were at the cutoff.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    results as (
        select
            runs.study,
            runs.placement,
            runs.rebuilt_on,
            results.case_key,
            results.is_hit,
            case_values.estimated_value * cast(results.is_hit as int) as estimated_value
        from {{ ref("int_recs__case_results") }} as results
        inner join runs on results.run_key = runs.run_key
        left join
            {{ ref("int_recs__case_values") }} as case_values
            on results.case_key = case_values.case_key
        where runs.study in ('replay', 'served')
    )

select
    rebuilt.placement,
    rebuilt.rebuilt_on,
    count(*) as case_count,
    {{ recs_share("rebuilt.is_hit") }} as hit_rate,
    {{ recs_share("fixed.is_hit") }} as fixed_hit_rate,
    1000 * {{ recs_exact_mean("rebuilt.estimated_value") }} as estimated_value_per_1000,
    1000 * {{ recs_exact_mean("fixed.estimated_value") }} as fixed_estimated_value_per_1000
from results as rebuilt
inner join
    results as fixed on rebuilt.placement = fixed.placement and rebuilt.case_key = fixed.case_key
where rebuilt.study = 'replay' and fixed.study = 'served'
group by rebuilt.placement, rebuilt.rebuilt_on
