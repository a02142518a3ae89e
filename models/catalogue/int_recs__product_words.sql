-- One row per product and telling word of its name, with the number of products that carry the
-- word.
with
    products as (select * from {{ ref("int_recs__products") }}),

    words as (
        select product_key, {{ recs_unnest(recs_words("product_name")) }} as word from products
    )

select product_key, word, count(*) over (partition by word) as carrier_count
from words
-- A word on much of the catalogue, such as the shop's brand, says nothing about a product.
qualify carrier_count / (select count(*) from products) <= {{ var("recs_common_word_share") }}
