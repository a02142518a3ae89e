-- One row per run, anchor and fence that holds for it.
{{ config(materialized="view") }}

select distinct run_key, anchor_key, fence_key, action = 'only' as is_only
from {{ ref("int_recs__run_rules") }}
where fence_key is not null and anchor_key is not null
