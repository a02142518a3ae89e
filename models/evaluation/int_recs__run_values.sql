-- One row per run on the time split's basket cases: the extra co-purchase value within reach of its
-- lists, per 1,000 cases and per year. The random split has none, as it learns from crediting
-- orders.
with
    shop as (
        select
            value_unit,
            annual_basket_count,
            count(*) as case_count,
            {{ recs_exact_mean("full_value") }} as typical_value,
            {{ recs_exact_mean("full_value * annual_weight") }} as typical_annual_value,
            -- All that those baskets hold, counted the way that credit is.
            {{ recs_exact_sum("full_value * annual_weight", 30) }} as annual_basket_value
        from {{ ref("int_recs__case_values") }}
        group by all
    ),

    totals as (
        select
            run_key,
            {{ recs_exact_sum("estimated_value", 30) }} as earned,
            {{ recs_exact_sum("estimated_value * estimated_value", 30) }} as earned_squares,
            {{ recs_exact_sum("annual_value", 30) }} as annual,
            {{ recs_exact_sum("annual_value * annual_value", 30) }} as annual_squares,
            {{ recs_exact_sum("face_value", 30) }} as face_value
        from {{ ref("int_recs__run_customers") }}
        where estimated_value is not null
        group by all
    )

select
    totals.run_key,
    shop.value_unit,
    1000 * earned / case_count as estimated_value_per_1000,
    1000 * {{ recs_total_low("earned", "earned_squares") }} / case_count as estimated_value_low,
    1000
    * {{ recs_total_high("earned", "earned_squares", "typical_value") }}
    / case_count as estimated_value_high,
    1000 * totals.face_value / case_count as face_value_per_1000,
    shop.annual_basket_count,
    shop.annual_basket_value,
    annual as annual_value,
    {{ recs_total_low("annual", "annual_squares") }} as annual_value_low,
    {{ recs_total_high("annual", "annual_squares", "typical_annual_value") }} as annual_value_high
from totals
cross join shop
