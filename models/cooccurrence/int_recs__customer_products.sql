-- One row per window, customer and product bought: how often, and when. A guest's order is a
-- customer.
select
    window_key,
    customer_key,
    product_key,
    cast(count(*) as int) as order_count,
    min(ended_at) as first_at,
    max(ended_at) as last_at
from {{ ref("int_recs__window_products") }}
where
    window_key in (
        select window_key
        from {{ ref("int_recs__windows") }}
        where signal = 'purchase' and training_window != 'crediting'
    )
group by all
