-- One row per window, viewed anchor and product: each shared session counts by its strongest
-- event on the product.
with
    weights as (
        select
            anchors.window_key,
            anchors.product_key as cue_key,
            others.product_key,
            sum(cast(others.event_weight as double)) as score
        from {{ ref("int_recs__window_products") }} as anchors
        inner join
            {{ ref("int_recs__session_products") }} as others
            on anchors.group_key = others.group_key
            and anchors.product_key != others.product_key
        where {{ recs_is_run_in("anchors.window_key", "weighted_signals") }}
        group by all
        having count(*) >= {{ var("recs_min_pair_count") }}
    )

select weights.*, 'seen_together' as reason
from weights
left join
    {{ ref("int_recs__popularity") }} as counts
    on weights.window_key = counts.window_key
    and weights.product_key = counts.product_key
qualify
    {{
        recs_rank(
            "weights.window_key, weights.cue_key",
            "weights.score",
            "counts.popularity_rank",
        )
    }} <= {{ var("recs_neighbour_count") }}
