-- One row: which list to ship at the basket, and what it is worth. It waits for every other public
-- table, so its build_id tells a reader that they all come from that build.
-- depends_on: {{ ref("recs__cold_start") }}
-- depends_on: {{ ref("recs__evaluation_cases") }}
-- depends_on: {{ ref("recs__floor_sweep") }}
-- depends_on: {{ ref("recs__learning_curve") }}
-- depends_on: {{ ref("recs__model_differences") }}
-- depends_on: {{ ref("recs__product_readiness") }}
-- depends_on: {{ ref("recs__rule_quality") }}
-- depends_on: {{ ref("recs__rules") }}
-- depends_on: {{ ref("recs__run_summary") }}
-- depends_on: {{ ref("recs__slot_value") }}
-- depends_on: {{ ref("recs__split_comparison") }}
-- depends_on: {{ ref("recs__test_assignments") }}
-- depends_on: {{ ref("recs__test_design") }}
-- depends_on: {{ ref("recs__test_products") }}
-- depends_on: {{ ref("recs__test_results") }}
-- depends_on: {{ ref("recs__training_data") }}
-- depends_on: {{ ref("recs__verdicts") }}
with
    models as (
        select
            comparison.*,
            annual.annual_value,
            annual.annual_value_low,
            annual.annual_value_high,
            annual.annual_basket_count
        from {{ ref("recs__model_comparison") }} as comparison
        inner join {{ ref("recs__annual_value") }} as annual on comparison.model = annual.model
        where comparison.protocol = 'basket'
    ),

    -- The two lists that are published from orders. The estimate leans towards expected_value, so a
    -- lead for it proves nothing, while a loss to blend does.
    finding as (
        select
            case
                when models.model is null
                then 'not_evaluated'
                when
                    contest.other_extra_value - contest.extra_value
                    > {{ recs_z95() }} * contest.standard_error
                then 'predictor_earns_more'
                when models.estimated_value_low > 0
                then 'complements_found'
                else 'no_value_found'
            end as reason,
            build.build_id
        from {{ ref("recs__build") }} as build
        left join models on models.model = 'expected_value'
        left join
            {{ ref("int_recs__value_differences") }} as contest
            on contest.model = 'expected_value'
            and contest.other_model = 'blend'
    ),

    choice as (
        select
            *,
            case
                when reason = 'complements_found'
                then 'expected_value'
                when reason <> 'not_evaluated'
                then 'blend'
            end as model
        from finding
    )

select
    case
        choice.model when 'expected_value' then 'basket' when 'blend' then 'bought_together'
    end as placement,
    choice.model,
    choice.reason,
    chosen.value_unit,
    chosen.annual_value,
    chosen.annual_value_low,
    chosen.annual_value_high,
    chosen.annual_basket_count,
    bestsellers.annual_value as top_sellers_annual_value,
    choice.build_id
from choice
left join models as chosen on choice.model = chosen.model
left join models as bestsellers on bestsellers.model = 'top_sellers'
