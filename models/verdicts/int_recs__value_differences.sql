-- One row per ordered pair of basket models: their figures per 1,000 cases, and the standard error
-- of their difference in value. The customer is its unit, as one customer's orders are alike.
with
    customer_values as (select * from {{ ref("int_recs__model_values") }}),

    sums as (
        select
            ours.model,
            others.model as other_model,
            bool_or(ours.is_from_key) as is_from_key,
            sum(ours.case_count) as case_count,
            sum(ours.hit_count) as hit_count,
            sum(others.hit_count) as other_hit_count,
            sum(ours.face_value) as face_value,
            sum(ours.extra_value) as extra_value,
            sum(others.extra_value) as other_extra_value,
            -- A few customers say too little about the spread.
            case
                when count(*) >= 30 then var_samp(ours.extra_value - others.extra_value) * count(*)
            end as variance
        from customer_values as ours
        inner join
            customer_values as others
            on ours.customer_key = others.customer_key
            and ours.model <> others.model
        group by ours.model, others.model
    )

select
    model,
    other_model,
    is_from_key,
    -- expected_value ranks by nearly the statistic that the estimate scores by.
    not is_from_key and 'expected_value' in (model, other_model) as is_self_graded,
    hit_count,
    hit_count / case_count as hit_rate,
    other_hit_count / case_count as other_hit_rate,
    round(1000 * face_value / case_count, 6) as face_value,
    round(1000 * extra_value / case_count, 6) as extra_value,
    round(1000 * other_extra_value / case_count, 6) as other_extra_value,
    round(1000 * sqrt(variance) / case_count, 6) as standard_error
from sums
