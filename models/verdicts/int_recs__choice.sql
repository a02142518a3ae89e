-- One row: which of the two models that are published from orders to ship, and why. The estimate
-- leans towards expected_value, so a lead for it would prove nothing, while a loss to blend does.
with
    evidence as (
        select
            count(*) > 0 as is_evaluated,
            bool_or(models.estimated_value_low > 0) as has_value,
            bool_or(
                contest.other_extra_value - contest.extra_value
                > {{ recs_z95() }} * contest.standard_error
            ) as is_beaten
        from {{ ref("recs__model_comparison") }} as models
        left join
            {{ ref("int_recs__value_differences") }} as contest
            on models.model = contest.model
            and contest.other_model = 'blend'
        where models.protocol = 'basket' and models.model = 'expected_value'
    )

select
    case
        when not is_evaluated
        then 'not_evaluated'
        when is_beaten
        then 'predictor_earns_more'
        when has_value
        then 'complements_found'
        else 'no_value_found'
    end as reason,
    case
        when reason = 'complements_found' then 'expected_value' when is_evaluated then 'blend'
    end as model
from evidence
