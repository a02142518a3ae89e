-- One row per product and other product with a related name.
{{ config(materialized="view") }}

select low_key as product_key, high_key as neighbour_key, similarity, is_same_category
from {{ ref("int_recs__name_pairs") }}

union all

select high_key as product_key, low_key as neighbour_key, similarity, is_same_category
from {{ ref("int_recs__name_pairs") }}
