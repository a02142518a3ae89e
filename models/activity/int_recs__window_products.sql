-- One row per window, group and product: all that any model learns from.
{{ config(materialized="view") }}

select
    windows.window_key,
    kept.group_key,
    kept.customer_key,
    kept.group_size,
    kept.ended_at,
    cast({{ recs_days_between("kept.ended_on", "windows.last_date") }} as int) as age_days,
    kept.product_key
from {{ ref("int_recs__kept_products") }} as kept
inner join
    {{ ref("int_recs__windows") }} as windows
    on kept.is_by_kind = windows.is_by_kind
    and {{ recs_is_in_window("kept", "windows") }}
