-- One row per window and group that it learns from.
{{ config(materialized="view") }}

select
    windows.window_key,
    kept.group_key,
    kept.group_id,
    kept.customer_key,
    kept.customer_id,
    kept.group_size,
    kept.ended_at,
    cast({{ recs_days_between("kept.ended_on", "windows.last_date") }} as int) as age_days
from {{ ref("int_recs__kept_groups") }} as kept
inner join {{ ref("int_recs__windows") }} as windows on {{ recs_is_in_window("kept", "windows") }}
