-- One row per window and pair of products, lower key first: how many groups hold both.
with
    -- A product below the floor is in no pair that reaches it.
    members as (
        select members.*
        from {{ ref("int_recs__window_products") }} as members
        inner join
            {{ ref("int_recs__product_counts") }} as products
            on members.window_key = products.window_key
            and members.product_key = products.product_key
        where members.group_size > 1 and products.group_count >= {{ var("recs_min_pair_count") }}
    )

select
    lows.window_key,
    lows.product_key as low_key,
    highs.product_key as high_key,
    count(*) as pair_count
from members as lows
inner join
    members as highs
    on lows.window_key = highs.window_key
    and lows.group_key = highs.group_key
    and lows.product_key < highs.product_key
group by all
having count(*) >= {{ var("recs_min_pair_count") }}
