-- One row per placement and anchor that gives its last slot to a related new product.
with
    products as (
        select products.product_key, products.category, status.is_new
        from {{ ref("int_recs__products") }} as products
        inner join
            {{ ref("int_recs__product_status") }} as status
            on products.product_key = status.product_key
        where status.is_recommendable and {{ var("recs_exploration_share") }} > 0
    ),

    -- The ways to be related, closest first: a category, a word of the name, or just the shop.
    memberships as (
        select product_key, is_new, 1 as distance, 'category|' || category as family
        from products
        where category is not null
        union all
        select products.product_key, products.is_new, 2, 'word|' || words.word
        from products
        inner join
            {{ ref("int_recs__product_words") }} as words
            on products.product_key = words.product_key
        union all
        select product_key, is_new, 3, 'shop'
        from products
    ),

    families as (
        select family, distance, count(*) filter (where not is_new) as host_count
        from memberships
        group by all
        having count(*) filter (where not is_new) >= count(*) filter (where is_new)
    ),

    newcomers as (
        select memberships.product_key, families.*
        from memberships
        inner join families on memberships.family = families.family
        where memberships.is_new
        qualify
            row_number() over (
                partition by memberships.product_key
                order by families.distance, families.host_count, families.family
            )
            = 1
    ),

    queues as (
        select
            *,
            row_number() over (partition by family order by product_key) - 1 as turn,
            count(*) over (partition by family) as newcomer_count
        from newcomers
    ),

    -- An anchor has one last slot, so it serves the smallest family that asks for it.
    hosts as (
        select
            memberships.product_key as anchor_key,
            queues.family,
            queues.distance,
            queues.newcomer_count
        from memberships
        inner join queues on memberships.family = queues.family and queues.turn = 0
        where not memberships.is_new
        qualify
            row_number() over (
                partition by memberships.product_key order by queues.host_count, queues.family
            )
            = 1
    ),

    ranked_hosts as (
        select
            lists.placement,
            placements.window_key,
            lists.position,
            hosts.*,
            row_number() over (
                partition by lists.placement, hosts.family order by popularity.popularity_rank
            )
            - 1 as place,
            count(*) over (partition by lists.placement, hosts.family) as host_count
        from hosts
        inner join
            {{ ref("int_recs__product_lists") }} as lists on hosts.anchor_key = lists.anchor_key
        inner join
            {{ ref("int_recs__placements") }} as placements
            on lists.placement = placements.placement
            and lists.position = placements.list_length
        inner join
            {{ ref("int_recs__popularity") }} as popularity
            on placements.window_key = popularity.window_key
            and hosts.anchor_key = popularity.product_key
        -- A pin or a proven complement is worth more than a trial.
        where lists.reason not in ('pinned', 'complement')
    ),

    -- Slots are spread evenly from the most to the least visited host, so that they carry about the
    -- same share of traffic. Every newcomer gets one; an unrelated newcomer gets no more.
    quotas as (
        select
            *,
            greatest(
                newcomer_count,
                case
                    when distance < 3
                    then floor(round(host_count * {{ var("recs_exploration_share") }}, 6))
                    else 0
                end
            ) as slot_count
        from ranked_hosts
    ),

    slots as (
        select
            quotas.placement,
            quotas.window_key,
            quotas.anchor_key,
            quotas.position,
            queues.product_key
        from quotas
        inner join
            queues
            on quotas.family = queues.family
            and floor(quotas.place * quotas.slot_count / quotas.host_count) % quotas.newcomer_count
            = queues.turn
        where (quotas.place * quotas.slot_count) % quotas.host_count < quotas.slot_count
    )

select
    slots.placement,
    slots.anchor_key,
    slots.position,
    slots.product_key,
    popularity.group_share as score
from slots
inner join {{ ref("int_recs__placements") }} as placements on slots.placement = placements.placement
inner join
    {{ ref("int_recs__popularity") }} as popularity
    on slots.window_key = popularity.window_key
    and slots.product_key = popularity.product_key
inner join {{ ref("int_recs__product_traits") }} as hosts on slots.anchor_key = hosts.product_key
inner join
    {{ ref("int_recs__product_traits") }} as newcomers on slots.product_key = newcomers.product_key
anti join
    {{ ref("int_recs__product_lists") }} as lists
    on slots.placement = lists.placement
    and slots.anchor_key = lists.anchor_key
    and slots.product_key = lists.product_key
anti join
    {{ ref("int_recs__placement_overrides") }} as blocks
    on blocks.action = 'block'
    and placements.placement_key = blocks.placement_key
    and slots.product_key = blocks.product_key
    and coalesce(blocks.anchor_key, slots.anchor_key) = slots.anchor_key
where not (placements.is_without_substitutes and {{ recs_is_substitute("hosts", "newcomers") }})
