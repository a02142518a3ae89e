-- One row per window, anchor and product of another subcategory, at the support floor: their lift.
{{ config(materialized="view") }}

select window_key, anchor_key as cue_key, product_key, lift as score, 'complement' as reason
from {{ ref("int_recs__floored_rules") }}
where support_floor = {{ var("recs_support_floor") }}
