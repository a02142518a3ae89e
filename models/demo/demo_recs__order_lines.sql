-- One row per simulated order and product, as a shop's own records would show it.
select order_id, product_id, ordered_at, customer_id, quantity, unit_price
from {{ ref("demo_recs__purchases") }}
