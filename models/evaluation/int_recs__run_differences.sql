-- One row per ordered pair of runs on the same cases, and measure: by how much the first is ahead,
-- customer by customer. Models are paired with models, and served lists with served lists.
with
    amounts as (
        select
            customers.run_key,
            runs.case_set,
            runs.placement is not null as is_served,
            customers.customer_key,
            customers.case_count,
            measures.measure,
            case
                measures.measure
                when 'hits'
                then customers.hit_count
                when 'annual_value'
                then customers.annual_value
                -- By the answer key where there is one, and else by the estimate.
                else coalesce(customers.true_value, customers.estimated_value)
            end as amount
        from {{ ref("int_recs__run_customers") }} as customers
        inner join {{ ref("int_recs__runs") }} as runs on customers.run_key = runs.run_key
        cross join (values ('hits'), ('annual_value'), ('value')) as measures(measure)
        where
            runs.study not in ('floor_sweep', 'replay')
            and measures.measure
            != case when runs.placement is null then 'annual_value' else 'value' end
    ),

    sums as (
        select
            ours.run_key,
            others.run_key as other_run_key,
            ours.measure,
            count(*) as customer_count,
            cast(sum(ours.case_count) as bigint) as case_count,
            round({{ recs_exact_sum("ours.amount - others.amount", 30) }}, 6) as difference,
            {{ recs_exact_sum("power(ours.amount - others.amount, 2)", 30) }} as square_sum,
            {{ recs_exact_sum("abs(ours.amount - others.amount)", 30) }} as size_sum
        from amounts as ours
        inner join
            amounts as others
            on ours.customer_key = others.customer_key
            and ours.case_set = others.case_set
            and ours.is_served = others.is_served
            and ours.measure = others.measure
            and ours.run_key != others.run_key
        where ours.amount is not null
        group by all
    )

select
    *,
    {{ recs_margin("square_sum", "size_sum") }} as margin,
    abs(difference) > margin as is_beyond_noise
from sums
