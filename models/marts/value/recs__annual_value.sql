-- One row per basket model: the extra co-purchase value within reach of its lists in a year.
select
    runs.model,
    run_values.value_unit,
    run_values.annual_basket_count,
    run_values.annual_value,
    run_values.annual_value_low,
    run_values.annual_value_high
from {{ ref("int_recs__run_values") }} as run_values
inner join {{ ref("int_recs__runs") }} as runs on run_values.run_key = runs.run_key
where runs.study = 'comparison'
