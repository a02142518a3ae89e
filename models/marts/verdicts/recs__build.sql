-- One row: the build that the lists come from. It waits for them, so a build that stops early
-- leaves the old stamp.
-- depends_on: {{ ref("recs__recommendations") }}
-- depends_on: {{ ref("recs__customer_recommendations") }}
-- depends_on: {{ ref("recs__products") }}
-- depends_on: {{ ref("recs__data_quality") }}
select build_id, is_simulated, currency from {{ ref("stg_recs__settings") }}
