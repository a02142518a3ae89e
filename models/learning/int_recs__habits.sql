-- One row per window that lists are made in, known customer and product that they chose: a score to
-- add to the product's, and the share by which to raise the total.
{{ config(materialized="view") }}

select
    features.window_key,
    features.customer_key,
    features.product_key,
    {{ recs_vote("features", "weights", "history") }} as score,
    {{ recs_vote("features", "weights", "habit") }} - 1 as boost
from {{ ref("int_recs__history_features") }} as features
inner join {{ ref("int_recs__weights") }} as weights on features.window_key = weights.window_key
