-- One row per window, anchor and product: how many times likelier the product is beside the
-- anchor than elsewhere.
select window_key, anchor_key as cue_key, product_key, lift as score, 'seen_together' as reason
from {{ ref("int_recs__pairs") }}
where {{ recs_is_run_in("window_key", "lift") }}
qualify {{ recs_rank("window_key, anchor_key", "lift") }} <= {{ var("recs_neighbour_count") }}
