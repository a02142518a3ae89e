-- One row per window that blend learns in, kind or category, and product put forward for all of its
-- members: its own bestsellers, and those of the kinds that go with it.
with
    on_sale as (
        select *, group_weight * exp(trend) as current_weight
        from {{ ref("int_recs__profiles") }}
        where popularity_rank is not null and is_available
    ),

    products as (
        select *, {{ recs_rank("window_key, family_key", "current_weight") }} as family_place
        from on_sale
    )

select window_key, cast(family_key as bigint) as cue_key, product_key
from products
where family_place <= {{ var("recs_list_length") }} + 3

union all

select window_key, category_key, product_key
from products
where has_category
qualify
    {{ recs_rank("window_key, category_key", "current_weight") }} <= {{ var("recs_list_length") }}

union all

select pairs.window_key, pairs.anchor_family_key, products.product_key
from {{ ref("int_recs__kind_pairs") }} as pairs
inner join
    products on pairs.window_key = products.window_key and pairs.family_key = products.family_key
where pairs.lift > 1.2e0 and products.family_place <= 3
-- By the orders that are beyond chance, which are what a link is made of.
qualify
    {{
        recs_rank(
            "pairs.window_key, pairs.anchor_family_key",
            "pairs.confidence * power(1 - 1 / pairs.lift, 2) * sqrt(products.family_share)",
            "products.popularity_rank",
        )
    }} <= 3 * {{ var("recs_list_length") }}
