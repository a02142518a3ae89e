-- One row per window, customer and product: how many of the customer's groups hold it.
{{ config(materialized="view") }}

select
    window_key,
    customer_key as cue_key,
    product_key,
    group_count as score,
    'bought_before' as reason
from {{ ref("int_recs__customer_products") }}
