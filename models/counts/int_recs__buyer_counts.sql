-- One row per window of cosine and product: the customers who have it among their latest.
select recent.window_key, recent.product_key, counts.popularity_rank, count(*) as customer_count
from {{ ref("int_recs__recent_products") }} as recent
inner join
    {{ ref("int_recs__product_counts") }} as counts
    on recent.window_key = counts.window_key
    and recent.product_key = counts.product_key
group by all
