-- One row per basket model and customer among the cases: what the model's hits earned. Value is by
-- the answer key where there is one, and else by the estimate.
select
    runs.model,
    case_values.customer_key,
    count(results.complement_value) > 0 as is_from_key,
    count(*) as case_count,
    count(*) filter (where results.is_hit) as hit_count,
    sum(
        coalesce(
            results.complement_value,
            case when results.is_hit then case_values.estimated_value else 0 end
        )
    ) as extra_value,
    -- What a holdout alone would credit: the whole price of every product guessed.
    sum(case when results.is_hit then coalesce(case_values.full_value, 0) else 0 end) as face_value
from {{ ref("int_recs__case_results") }} as results
inner join {{ ref("int_recs__runs") }} as runs on results.run_key = runs.run_key
inner join
    {{ ref("int_recs__case_values") }} as case_values on results.case_key = case_values.case_key
where runs.study = 'comparison' and runs.case_set = 'basket'
group by runs.model, case_values.customer_key
