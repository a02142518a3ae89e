-- One row per window, anchor and linked product: the extra sales to expect from one order of the
-- anchor, by the link alone. The cheaper of the two is taken as the extra sale.
with sales as (select * from {{ ref("int_recs__sale_values") }})

select
    links.window_key,
    links.anchor_key as cue_key,
    links.product_key,
    links.pair_count
    / links.anchor_count
    * links.excess_share
    * least(anchors.sale_value, products.sale_value)
    * coalesce(products.earned_value / nullif(products.sale_value, 0), 0) as score,
    'complement' as reason
from {{ ref("int_recs__links") }} as links
left join
    sales as anchors
    on links.window_key = anchors.window_key
    and links.anchor_key = anchors.product_key
left join
    sales as products
    on links.window_key = products.window_key
    and links.product_key = products.product_key
left join
    {{ ref("int_recs__popularity") }} as popularity
    on links.window_key = popularity.window_key
    and links.product_key = popularity.product_key
where {{ recs_is_run_in("links.window_key", "links_alone") }}
qualify {{ recs_rank("links.window_key, links.anchor_key") }} <= {{ var("recs_neighbour_count") }}
