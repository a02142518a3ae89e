-- One row per window that lists are made in, anchor and neighbour: blend's vote, and what it
-- rests on.
select
    features.window_key,
    features.anchor_key,
    features.product_key,
    features.popularity_rank,
    features.anchor_family_key,
    features.family_key,
    features.pair_count,
    features.pair_weight,
    features.expected_count,
    features.group_weight,
    features.name_similarity,
    features.price_gap,
    features.same_kind + features.same_category > 0 as is_related,
    {{ recs_vote("features", "weights", "anchor") }} as vote
from {{ ref("int_recs__anchor_features") }} as features
left join {{ ref("int_recs__weights") }} as weights on features.window_key = weights.window_key
where weights.window_key is not null
