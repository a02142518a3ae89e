-- One row per product and cue that a model's rows for it may stand under: itself, or its category.
{{ config(materialized="view") }}

select product_key as anchor_key, cast(product_key as bigint) as cue_key
from {{ ref("int_recs__products") }}

union all

select product_key, {{ recs_category_cue("category") }}
from {{ ref("int_recs__products") }}
where category is not null
