-- One row per window, anchor and product: the cosine between the sets of customers who bought them.
with
    shared as (
        select
            lows.window_key,
            lows.product_key as low_key,
            highs.product_key as high_key,
            count(*) as customer_count
        from {{ ref("int_recs__recent_products") }} as lows
        inner join
            {{ ref("int_recs__recent_products") }} as highs
            on lows.window_key = highs.window_key
            and lows.customer_key = highs.customer_key
            and lows.product_key < highs.product_key
        group by all
    ),

    cosines as (
        select
            shared.window_key,
            case when sides.is_forward then shared.low_key else shared.high_key end as cue_key,
            case when sides.is_forward then shared.high_key else shared.low_key end as product_key,
            case
                when sides.is_forward then highs.popularity_rank else lows.popularity_rank
            end as popularity_rank,
            shared.customer_count / sqrt(lows.customer_count * highs.customer_count) as score
        from shared
        left join
            {{ ref("int_recs__buyer_counts") }} as lows
            on shared.window_key = lows.window_key
            and shared.low_key = lows.product_key
        left join
            {{ ref("int_recs__buyer_counts") }} as highs
            on shared.window_key = highs.window_key
            and shared.high_key = highs.product_key
        cross join (values (true), (false)) as sides(is_forward)
    )

select window_key, cue_key, product_key, score, 'same_customers' as reason
from cosines
qualify {{ recs_rank("window_key, cue_key") }} <= {{ var("recs_cosine_neighbour_count") }}
