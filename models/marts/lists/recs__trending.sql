-- One row per category, or the whole shop, and position: the products that are rising fastest.
with
    -- What no list may show is left out here too.
    shown as (
        select distinct shelf.product_key
        from {{ ref("int_recs__shelf") }} as shelf
        inner join {{ ref("int_recs__runs") }} as runs on shelf.run_key = runs.run_key
        where
            runs.study = 'published'
            and runs.signal = '{{ recs_main_signal() }}'
            and shelf.is_shelf_product
    ),

    rising as (
        select trends.*, products.product_id, products.product_name, products.category
        from {{ ref("int_recs__trends") }} as trends
        inner join
            {{ ref("int_recs__products") }} as products on trends.product_key = products.product_key
        semi join shown on trends.product_key = shown.product_key
        where trends.score >= 2
    ),

    scopes as (
        select cast(null as string) as scope, *
        from rising
        union all
        select category, *
        from rising
        where category is not null
    )

select
    scope as category,
    cast({{ recs_rank("scope", "score", "product_key") }} as int) as position,
    product_id,
    score,
    customer_count,
    expected_count,
    coalesce(product_name, product_id) as product_name
from scopes
qualify position <= {{ var("recs_product_page_length") }}
