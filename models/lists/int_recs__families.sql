-- One row per window, new product and turn in its family, and one per product that could host that
-- family. A family is the closest thing that a new product shares with older ones.
with
    products as (
        select status.window_key, products.product_key, products.category, status.is_new
        from {{ ref("int_recs__products") }} as products
        inner join
            {{ ref("int_recs__product_status") }} as status
            on products.product_key = status.product_key
        where status.is_recommendable and {{ var("recs_exploration_share") }} > 0
    ),

    -- The ways to be related, closest first: a category, a word of the name, or just the shop.
    memberships as (
        select window_key, product_key, is_new, 1 as distance, 'category|' || category as family
        from products
        where category is not null
        union all
        select products.window_key, products.product_key, products.is_new, 2, 'word|' || words.word
        from products
        inner join
            {{ ref("int_recs__product_words") }} as words
            on products.product_key = words.product_key
        union all
        select window_key, product_key, is_new, 3, 'shop'
        from products
    ),

    sized as (
        select *, count(case when not is_new then 1 end) over family as host_count
        from memberships
        window family as (partition by window_key, family)
        qualify 2 * host_count >= count(*) over family
    ),

    newcomers as (
        select *
        from sized
        where is_new
        qualify
            row_number() over (
                partition by window_key, product_key order by distance, host_count, family
            )
            = 1
    ),

    queues as (select window_key, family, count(*) as newcomer_count from newcomers group by all)

select
    window_key,
    product_key,
    is_new,
    family,
    distance,
    row_number() over (partition by window_key, family order by product_key) - 1 as turn,
    count(*) over (partition by window_key, family) as newcomer_count
from newcomers

union all

-- An anchor has one last slot, so it serves the smallest family that asks for it.
select
    sized.window_key,
    sized.product_key,
    sized.is_new,
    sized.family,
    sized.distance,
    null,
    queues.newcomer_count
from sized
inner join queues on sized.window_key = queues.window_key and sized.family = queues.family
where not sized.is_new
qualify
    row_number() over (
        partition by sized.window_key, sized.product_key order by sized.host_count, sized.family
    )
    = 1
