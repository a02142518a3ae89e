-- One row per window, anchor and product: confidence, leaning away from what is popular anyway.
select
    window_key, anchor_key as cue_key, product_key, pow(confidence, 0.75) * pow(lift, 0.25) as score
from {{ ref("int_recs__pairs") }}
qualify {{ recs_rank("window_key, anchor_key") }} <= {{ var("recs_neighbour_count") }}
