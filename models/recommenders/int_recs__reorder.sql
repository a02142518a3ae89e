-- One row per window, customer and product: how many of the customer's orders hold it.
{{ config(materialized="view") }}

select window_key, customer_key as cue_key, product_key, order_count as score
from {{ ref("int_recs__customer_products") }}
