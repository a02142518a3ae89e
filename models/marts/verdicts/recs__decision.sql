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
-- depends_on: {{ ref("recs__category_rules") }}
-- depends_on: {{ ref("recs__replay") }}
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
-- depends_on: {{ ref("recs__annual_value") }}
-- depends_on: {{ ref("recs__left_out_rows") }}
-- depends_on: {{ ref("recs__list_differences") }}
-- depends_on: {{ ref("recs__list_scores") }}
-- depends_on: {{ ref("recs__list_slots") }}
select choice.*, cast({{ var("recs_min_gain_share") }} as double) as min_gain_share, build.build_id
from {{ ref("int_recs__choice") }} as choice
cross join {{ ref("recs__build") }} as build
