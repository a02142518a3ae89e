-- One row per window, category and product of that category: the share of groups that hold it.
select
    counts.window_key,
    {{ recs_category_cue("products.category") }} as cue_key,
    counts.product_key,
    counts.group_count / counts.window_group_count as score,
    'category_best_seller' as reason
from {{ ref("int_recs__product_counts") }} as counts
inner join {{ ref("int_recs__products") }} as products on counts.product_key = products.product_key
where
    products.category is not null
    and counts.window_key in (select window_key from {{ ref("int_recs__windows") }} where has_lists)
qualify
    row_number() over (
        partition by counts.window_key, products.category order by counts.popularity_rank
    )
    <= {{ var("recs_neighbour_count") }}
