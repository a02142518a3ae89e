-- One row per run on the time split's basket cases: the extra co-purchase value within reach of its
-- lists, per 1,000 cases and per year. The random split has none, as it learns from crediting
-- orders.
with
    case_values as (select * from {{ ref("int_recs__case_values") }}),

    shop as (
        select
            value_unit,
            annual_basket_count,
            count(*) as case_count,
            coalesce(avg(full_value), 0) as typical_value,
            coalesce(avg(full_value * annual_weight), 0) as typical_annual_value
        from case_values
        group by all
    ),

    -- One customer's orders resemble each other, so the customer is the unit of the interval.
    customers as (
        select
            slots.run_key,
            case_values.customer_key,
            sum(case_values.estimated_value) as earned,
            sum(case_values.estimated_value * case_values.annual_weight) as annual
        from {{ ref("int_recs__slots") }} as slots
        inner join case_values on slots.case_key = case_values.case_key
        where slots.is_hit
        group by all
    ),

    totals as (
        select
            runs.run_key,
            coalesce(sum(customers.earned), 0) as earned,
            coalesce(sum(customers.earned * customers.earned), 0) as earned_squares,
            coalesce(sum(customers.annual), 0) as annual,
            coalesce(sum(customers.annual * customers.annual), 0) as annual_squares
        from {{ ref("int_recs__runs") }} as runs
        left join customers on runs.run_key = customers.run_key
        where runs.case_set = 'basket'
        group by all
    )

select
    totals.run_key,
    shop.value_unit,
    1000 * earned / case_count as estimated_value_per_1000,
    1000
    * {{ recs_total_bound("earned", "earned_squares", "typical_value", -1) }}
    / case_count as estimated_value_low,
    1000
    * {{ recs_total_bound("earned", "earned_squares", "typical_value", 1) }}
    / case_count as estimated_value_high,
    shop.annual_basket_count,
    annual as annual_value,
    {{ recs_total_bound("annual", "annual_squares", "typical_annual_value", -1) }}
    as annual_value_low,
    {{ recs_total_bound("annual", "annual_squares", "typical_annual_value", 1) }}
    as annual_value_high
from totals
cross join shop
