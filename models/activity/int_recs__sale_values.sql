-- One row per window and product: what one more sale of it counts for. That is the usual quantity
-- times its price, or the quantity alone in a shop with no prices at all.
{{ config(materialized="view") }}

select
    window_key,
    product_key,
    case
        when count(unit_price) over (partition by window_key) > 0 then 'revenue' else 'units'
    end as value_unit,
    usual_quantity
    * case when value_unit = 'units' then 1 else coalesce(unit_price, 0) end as sale_value
from {{ ref("int_recs__prices") }}
