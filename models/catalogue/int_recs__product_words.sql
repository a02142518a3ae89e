-- One row per product and telling word of its name, with the number of products that carry the
-- word.
with
    products as (
        -- A description that stands in for a name says what the thing is in its first words.
        select
            product_key,
            {{
                recs_words(
                    "regexp_extract(product_name, " ~ recs_literal("^(?:\\S+ ?){1,12}") ~ ", 0)"
                )
            }} as words
        from {{ ref("int_recs__products") }}
    ),

    words as (
        select product_key, word, min(place) as first_place, max(place) as last_place
        from
            (
                select product_key, {{ recs_unnest_in_order("words", "place", "word") }}
                from products
            ) as placed
        group by all
    ),

    telling_words as (
        select *, count(*) over (partition by word) as carrier_count
        from words
        -- A word on much of the catalogue, such as the shop's brand, says nothing about a product.
        qualify
            carrier_count / (select count(*) from products) <= {{ var("recs_common_word_share") }}
    )

select
    product_key,
    word,
    carrier_count,
    last_place as place,
    -- What a thing is tends to stand first or last in its name, and its looks in between.
    first_place = min(first_place) over (partition by product_key)
    or last_place = max(last_place) over (partition by product_key) as is_end
from telling_words
