-- One row per window, product and lender: the five established products with the most similar
-- names.
with
    established as (
        select window_key, product_key
        from {{ ref("int_recs__product_counts") }}
        where
            group_count >= {{ var("recs_lender_min_groups") }}
            and window_key
            in (select window_key from {{ ref("int_recs__windows") }} where has_lists)
    ),

    matches as (
        select
            established.window_key,
            pairs.product_key,
            pairs.neighbour_key as lender_key,
            pairs.similarity,
            pairs.is_same_category,
            round(abs(own_prices.unit_price - lender_prices.unit_price), 6) as price_gap
        from {{ ref("int_recs__name_neighbours") }} as pairs
        inner join established on pairs.neighbour_key = established.product_key
        left join
            {{ ref("int_recs__prices") }} as own_prices
            on established.window_key = own_prices.window_key
            and pairs.product_key = own_prices.product_key
        left join
            {{ ref("int_recs__prices") }} as lender_prices
            on established.window_key = lender_prices.window_key
            and pairs.neighbour_key = lender_prices.product_key
    )

select
    window_key,
    product_key,
    lender_key,
    similarity,
    row_number() over (
        partition by window_key, product_key
        order by similarity desc, is_same_category desc, price_gap nulls last, lender_key
    ) as lender_rank
from matches
qualify lender_rank <= 5
