-- One row per product: what it can be compared by, without its history.
with
    words as (
        select
            product_key,
            array_agg(word) as words,
            array_agg(word) filter (where is_end) as end_words
        from {{ ref("int_recs__product_words") }}
        group by all
    )

select products.product_key, products.category, products.subcategory, words.words, words.end_words
from {{ ref("int_recs__products") }} as products
left join words on products.product_key = words.product_key
