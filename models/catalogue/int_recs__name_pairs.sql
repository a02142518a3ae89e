-- One row per pair of products that share a rare word, lower key first: the Jaccard index of
-- their names.
with
    -- Meeting on rare words alone bounds the work by the catalogue's size, not its square.
    rare_words as (
        select *
        from {{ ref("int_recs__product_words") }}
        where carrier_count <= {{ var("recs_rare_word_products") }}
    ),

    candidates as (
        select distinct lows.product_key as low_key, highs.product_key as high_key
        from rare_words as lows
        inner join
            rare_words as highs on lows.word = highs.word and lows.product_key < highs.product_key
    ),

    compared as (
        select
            candidates.*,
            {{ recs_array_length("array_intersect(lows.words, highs.words)") }} as shared_count,
            {{ recs_array_length("lows.words") }}
            + {{ recs_array_length("highs.words") }} as word_count,
            coalesce(lows.category = highs.category, false) as is_same_category,
            lows.subcategory is not null and highs.subcategory is not null as has_subcategories
        from candidates
        inner join
            {{ ref("int_recs__product_traits") }} as lows on candidates.low_key = lows.product_key
        inner join
            {{ ref("int_recs__product_traits") }} as highs
            on candidates.high_key = highs.product_key
    )

select
    low_key,
    high_key,
    shared_count / (word_count - shared_count) as similarity,
    is_same_category,
    has_subcategories
from compared
