-- One row per simulated order and product: why it was bought, which no real shop knows.
select order_id, product_id, origin from {{ ref("demo_recs__purchases") }}
