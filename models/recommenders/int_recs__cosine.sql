-- One row per window, anchor and product: the cosine between the sets of customers who bought them.
with
    latest as (
        select window_key, customer_key, product_key
        from {{ ref("int_recs__customer_products") }}
        where {{ recs_is_run_in("window_key", "cosine") }}
        qualify
            row_number() over (
                partition by window_key, customer_key order by last_at desc, product_key
            )
            <= {{ var("recs_cosine_history_size") }}
    ),

    norms as (
        select
            latest.window_key,
            latest.product_key,
            counts.popularity_rank,
            count(*) as customer_count
        from latest
        inner join
            {{ ref("int_recs__product_counts") }} as counts
            on latest.window_key = counts.window_key
            and latest.product_key = counts.product_key
        group by all
    ),

    shared as (
        select
            anchors.window_key,
            anchors.product_key as cue_key,
            others.product_key,
            count(*) as customer_count
        from latest as anchors
        inner join
            latest as others
            on anchors.window_key = others.window_key
            and anchors.customer_key = others.customer_key
            and anchors.product_key != others.product_key
        group by all
    )

select
    shared.window_key,
    shared.cue_key,
    shared.product_key,
    shared.customer_count / sqrt(anchors.customer_count * others.customer_count) as score
from shared
left join
    norms as anchors
    on shared.window_key = anchors.window_key
    and shared.cue_key = anchors.product_key
left join
    norms as others
    on shared.window_key = others.window_key
    and shared.product_key = others.product_key
qualify
    {{ recs_rank("shared.window_key, shared.cue_key", "score", "others.popularity_rank") }}
    <= {{ var("recs_cosine_neighbour_count") }}
