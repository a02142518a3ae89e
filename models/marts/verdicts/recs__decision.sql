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
-- depends_on: {{ ref("recs__model_comparison") }}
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
    build.build_id
from {{ ref("int_recs__choice") }} as choice
cross join {{ ref("recs__build") }} as build
left join {{ ref("recs__annual_value") }} as chosen on choice.model = chosen.model
left join {{ ref("recs__annual_value") }} as bestsellers on bestsellers.model = 'top_sellers'
