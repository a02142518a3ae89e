-- One row per order or session that models may learn from.
{{ config(materialized="view") }}

select
    all_groups.*,
    cast(all_groups.started_at as date) as started_on,
    cast(all_groups.ended_at as date) as ended_on,
    random_holdout.group_key is not null as is_random_holdout
from {{ ref("int_recs__groups") }} as all_groups
left join
    {{ ref("int_recs__random_holdout") }} as random_holdout
    on all_groups.group_key = random_holdout.group_key
where all_groups.set_aside_reason is null
