-- One row per product: what it can be compared by, without its history.
with
    words as (
        select product_key, array_agg(word) as words
        from {{ ref("int_recs__product_words") }}
        group by all
    ),

    prices as (
        select product_key, max(unit_price) as unit_price
        from {{ ref("int_recs__prices") }}
        where
            window_key in (
                select window_key
                from {{ ref("int_recs__windows") }}
                where training_window = 'published'
            )
        group by all
    )

select products.product_key, products.category, products.subcategory, prices.unit_price, words.words
from {{ ref("int_recs__products") }} as products
left join prices on products.product_key = prices.product_key
left join words on products.product_key = words.product_key
