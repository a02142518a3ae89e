-- One row per window and product: what selling one more counts for. That is its price, or 1 in a
-- shop with no prices at all.
{{ config(materialized="view") }}

select
    window_key,
    product_key,
    case
        when count(unit_price) over (partition by window_key) > 0 then 'revenue' else 'units'
    end as value_unit,
    case when value_unit = 'units' then 1 else coalesce(unit_price, 0) end as sale_value
from {{ ref("int_recs__prices") }}
