-- One row per run on the basket cases, and position: how often the slot hits, and what it earns.
with case_values as (select * from {{ ref("int_recs__case_values") }})

select
    slots.run_key,
    slots.position,
    case_values.value_unit,
    count(*) filter (where slots.is_hit) / (select count(*) from case_values) as hit_rate,
    {{ recs_share("slots.is_filler") }} as filler_share,
    {{
        recs_exact_sum(
            "case when slots.is_hit then case_values.estimated_value * case_values.annual_weight else 0 end"
        )
    }}
    as annual_value,
    1000 * annual_value / nullif(case_values.annual_basket_count, 0) as value_per_1000_baskets
from {{ ref("int_recs__slots") }} as slots
inner join case_values on slots.case_key = case_values.case_key
group by slots.run_key, slots.position, case_values.value_unit, case_values.annual_basket_count
