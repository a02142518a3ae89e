-- One row per run and customer among its cases: what the run's hits came to. One customer's orders
-- resemble each other, so the customer is the unit of every interval and paired comparison.
select
    results.run_key,
    cases.customer_key,
    count(*) as case_count,
    count(*) filter (where results.is_hit) as hit_count,
    {{ recs_exact_sum("case_values.estimated_value * cast(results.is_hit as int)") }}
    as estimated_value,
    {{
        recs_exact_sum(
            "case_values.estimated_value * case_values.annual_weight * cast(results.is_hit as int)"
        )
    }} as annual_value,
    {{ recs_exact_sum("results.complement_value") }} as true_value,
    -- What a holdout alone would credit: the whole price of every product guessed.
    {{ recs_exact_sum("case_values.full_value * cast(results.is_hit as int)") }} as face_value
from {{ ref("int_recs__case_results") }} as results
inner join {{ ref("int_recs__cases") }} as cases on results.case_key = cases.case_key
left join
    {{ ref("int_recs__case_values") }} as case_values on results.case_key = case_values.case_key
where cases.case_set not in ('random', 'cold')
group by all
