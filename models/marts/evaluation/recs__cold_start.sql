-- One row per strategy for a product with no history, simulated on products that have one.
with
    cases as (select * from {{ ref("int_recs__cold_cases") }}),

    hit_rates as (
        select
            runs.protocol,
            runs.model as strategy,
            count(*) as case_count,
            {{ recs_share("results.is_hit") }} as hit_rate
        from {{ ref("int_recs__case_results") }} as results
        inner join {{ ref("int_recs__runs") }} as runs on results.run_key = runs.run_key
        inner join cases on results.case_key = cases.case_key
        where runs.study = 'cold_start' and cases.history_count > 0 and cases.has_lender
        group by all
    ),

    bounds as (
        select
            max(hit_rate) filter (where strategy = 'own_history') as ceiling_rate,
            max(hit_rate) filter (where strategy = 'category_top_sellers') as floor_rate
        from hit_rates
    ),

    left_out as (
        select
            {{ recs_share("not has_lender") }} as no_lender_share,
            count(*) filter (where history_count = 0) as truly_cold_case_count
        from cases
    )

select
    strategies.protocol,
    strategies.model as strategy,
    coalesce(hit_rates.case_count, 0) as case_count,
    hit_rates.hit_rate,
    (hit_rates.hit_rate - bounds.floor_rate)
    / nullif(bounds.ceiling_rate - bounds.floor_rate, 0) as gap_closed,
    strategies.model = 'similar_names' as is_published,
    left_out.no_lender_share,
    left_out.truly_cold_case_count
from {{ ref("int_recs__run_metrics") }} as strategies
cross join bounds
cross join left_out
left join hit_rates on strategies.model = hit_rates.strategy
where strategies.study = 'cold_start'
