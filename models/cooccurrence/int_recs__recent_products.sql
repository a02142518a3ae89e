-- One row per window of cosine, customer and product among the latest that they bought.
select window_key, customer_key, product_key
from {{ ref("int_recs__customer_products") }}
where {{ recs_is_run_in("window_key", "cosine") }}
qualify
    row_number() over (partition by window_key, customer_key order by last_at desc, product_key)
    <= {{ var("recs_cosine_history_size") }}
