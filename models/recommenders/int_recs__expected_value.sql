-- One row per window, anchor and complement: the extra sales to expect from one order of the
-- anchor.
select
    links.window_key,
    links.anchor_key as cue_key,
    links.product_key,
    links.confidence * links.excess_share * links.sale_value as score
from {{ ref("int_recs__links") }} as links
inner join
    {{ ref("int_recs__product_counts") }} as products
    on links.window_key = products.window_key
    and links.product_key = products.product_key
-- The crediting orders grade this model, so it must never rank from them.
where
    links.window_key
    in (select window_key from {{ ref("int_recs__windows") }} where training_window != 'crediting')
qualify {{ recs_rank("links.window_key, links.anchor_key") }} <= {{ var("recs_neighbour_count") }}
