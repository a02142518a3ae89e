-- One row per window and pair of products, lower key first: how many groups hold both, and their
-- weight. Some windows keep pairs below recs_min_pair_count; int_recs__pairs has none of those.
with
    products as (select * from {{ ref("int_recs__product_counts") }}),

    floors as (
        select distinct
            products.window_key,
            case
                -- With at most two million pairs, the rare ones are cheap to keep and are most of
                -- what blend has to go on.
                when
                    products.window_partner_count <= 2 * 2000000
                    and windows.training_window not in ('random', 'screening')
                then 1
                -- The holdout is short, so a real link may show in it only twice.
                when windows.is_crediting
                then least(2, {{ var("recs_min_pair_count") }})
                else {{ var("recs_min_pair_count") }}
            end as pair_floor
        from products
        inner join
            {{ ref("int_recs__windows") }} as windows on products.window_key = windows.window_key
    ),

    -- A product below the floor is in no pair that reaches it.
    members as (
        select
            members.window_key,
            members.group_key,
            members.product_key,
            {{ recs_group_weight("members.age_days", "members.group_size") }} as weight,
            {{ recs_current_weight("members.age_days", "members.group_size") }} as current_weight
        from {{ ref("int_recs__window_products") }} as members
        inner join
            products
            on members.window_key = products.window_key
            and members.product_key = products.product_key
        inner join floors on products.window_key = floors.window_key
        where members.group_size > 1 and products.group_count >= floors.pair_floor
    ),

    pairs as (
        select
            lows.window_key,
            lows.product_key as low_key,
            highs.product_key as high_key,
            count(*) as pair_count,
            sum(lows.weight) as pair_weight,
            sum(lows.current_weight) as current_weight
        from members as lows
        inner join
            members as highs
            on lows.window_key = highs.window_key
            and lows.group_key = highs.group_key
            and lows.product_key < highs.product_key
        group by all
    )

select pairs.*
from pairs
inner join floors on pairs.window_key = floors.window_key
where pairs.pair_count >= floors.pair_floor
