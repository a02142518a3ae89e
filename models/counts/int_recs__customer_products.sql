-- One row per window, known customer and product that they chose: how often, and when.
select
    window_key,
    customer_key,
    product_key,
    cast(count(*) as int) as group_count,
    sum({{ recs_recency("age_days") }}) as recency,
    cast(min(ended_at) as date) as first_on,
    cast(max(ended_at) as date) as last_on
from {{ ref("int_recs__window_products") }}
-- A guest never comes back.
where
    customer_key != group_key
    and window_key
    in (select window_key from {{ ref("int_recs__windows") }} where has_features or is_random)
group by all
