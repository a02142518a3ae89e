-- One row per window of cosine, customer and product among the latest that they chose. A guest's
-- order is a customer.
select window_key, customer_key, product_key
from {{ ref("int_recs__window_products") }}
where {{ recs_is_run_in("window_key", "cosine") }}
group by window_key, customer_key, product_key
qualify
    row_number() over (
        partition by window_key, customer_key order by max(ended_at) desc, product_key
    )
    <= {{ var("recs_cosine_history_size") }}
