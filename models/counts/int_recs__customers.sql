-- One row per window that blend learns in, and known customer: their groups, and the latest.
select
    window_key,
    customer_key,
    customer_id,
    count(*) over own as group_count,
    sum({{ recs_recency("age_days") }}) over own as recency,
    group_key as last_group_key,
    cast(ended_at as date) as last_on
from {{ ref("int_recs__window_groups") }}
where
    customer_id is not null
    and group_size > 0
    and window_key in (select window_key from {{ ref("int_recs__windows") }} where has_features)
window own as (partition by window_key, customer_key)
qualify
    row_number() over (partition by window_key, customer_key order by ended_at desc, group_id desc)
    = 1
