-- One row per window, anchor and product: the share of the anchor's groups that hold the product.
select
    window_key, anchor_key as cue_key, product_key, confidence as score, 'seen_together' as reason
from {{ ref("int_recs__pairs") }}
where {{ recs_is_run_in("window_key", "confidence", "inherited") }}
qualify {{ recs_rank("window_key, anchor_key", "confidence") }} <= {{ var("recs_neighbour_count") }}
