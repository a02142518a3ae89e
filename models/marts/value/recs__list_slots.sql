-- One row per placement that learns from orders, way of serving it and position.
select
    runs.placement,
    {{ recs_served_as("runs.study") }} as served_as,
    slots.position,
    slots.hit_rate,
    slots.filler_share,
    slots.annual_value,
    slots.value_unit
from {{ ref("int_recs__slot_values") }} as slots
inner join {{ ref("int_recs__runs") }} as runs on slots.run_key = runs.run_key
where runs.study in ('served', 'imported')
