-- One row per basket model and position: what the slot earns, and the most that another model earns
-- in its place.
with
    case_values as (select * from {{ ref("int_recs__case_values") }}),

    slots as (
        select
            runs.model,
            slots.position,
            case_values.value_unit,
            case_values.annual_basket_count,
            count(*) filter (where slots.is_hit) / (select count(*) from case_values) as hit_rate,
            sum(
                case
                    when slots.is_hit
                    then case_values.estimated_value * case_values.annual_weight
                    else 0
                end
            ) as annual_value
        from {{ ref("int_recs__slots") }} as slots
        inner join {{ ref("int_recs__runs") }} as runs on slots.run_key = runs.run_key
        inner join case_values on slots.case_key = case_values.case_key
        where runs.study = 'comparison'
        group by runs.model, slots.position, case_values.value_unit, case_values.annual_basket_count
    )

select
    slots.model,
    slots.position,
    slots.value_unit,
    slots.hit_rate,
    1000 * slots.annual_value / nullif(slots.annual_basket_count, 0) as value_per_1000_baskets,
    slots.annual_value,
    rivals.model as best_alternative_model,
    1000
    * rivals.annual_value
    / nullif(slots.annual_basket_count, 0) as best_alternative_value_per_1000_baskets,
    rivals.annual_value as best_alternative_annual_value
from slots
left join slots as rivals on slots.position = rivals.position and slots.model != rivals.model
qualify
    row_number() over (
        partition by slots.model, slots.position
        order by round(rivals.annual_value, 6) desc nulls last, rivals.model
    )
    = 1
