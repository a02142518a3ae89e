-- One row per window of cosine, customer and product among the latest that they chose. A guest's
-- order is a customer.
with
    chosen as (
        select window_key, customer_key, product_key, max(ended_at) as last_at
        from {{ ref("int_recs__window_products") }}
        where {{ recs_is_run_in("window_key", "cosine") }}
        group by all
    )

select window_key, customer_key, product_key
from chosen
qualify
    row_number() over (partition by window_key, customer_key order by last_at desc, product_key)
    <= {{ var("recs_cosine_history_size") }}
