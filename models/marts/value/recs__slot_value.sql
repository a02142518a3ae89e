-- One row per basket model and position: what the slot earns, and the most that another model earns
-- in its place.
with
    slots as (
        select runs.model, slots.*
        from {{ ref("int_recs__slot_values") }} as slots
        inner join {{ ref("int_recs__runs") }} as runs on slots.run_key = runs.run_key
        where runs.study = 'comparison'
    )

select
    slots.model,
    slots.position,
    slots.value_unit,
    slots.hit_rate,
    slots.value_per_1000_baskets,
    slots.annual_value,
    rivals.model as best_alternative_model,
    rivals.value_per_1000_baskets as best_alternative_value_per_1000_baskets,
    rivals.annual_value as best_alternative_annual_value
from slots
left join slots as rivals on slots.position = rivals.position and slots.model != rivals.model
qualify
    row_number() over (
        partition by slots.model, slots.position
        order by round(rivals.annual_value, 6) desc nulls last, rivals.model
    )
    = 1
