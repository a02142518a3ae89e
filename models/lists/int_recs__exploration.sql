-- One row per run and anchor that gives its last slot to a related new product.
with
    families as (select * from {{ ref("int_recs__families") }}),

    lists as (
        select lists.*, runs.window_key, runs.list_length, runs.is_without_substitutes
        from {{ ref("int_recs__lists") }} as lists
        inner join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
        semi join
            families
            on runs.window_key = families.window_key
            and lists.request_key = families.product_key
        where runs.asked_with = 'products' and runs.is_filled
    ),

    hosts as (
        select
            lists.run_key,
            lists.window_key,
            lists.position,
            lists.is_without_substitutes,
            families.product_key as anchor_key,
            families.family,
            families.distance,
            families.newcomer_count,
            row_number() over (
                partition by lists.run_key, families.family order by popularity.popularity_rank
            )
            - 1 as place,
            count(*) over (partition by lists.run_key, families.family) as host_count
        from lists
        inner join
            families
            on lists.window_key = families.window_key
            and lists.request_key = families.product_key
        left join
            {{ ref("int_recs__popularity") }} as popularity
            on lists.window_key = popularity.window_key
            and families.product_key = popularity.product_key
        -- A pin or a proven complement is worth more than a trial.
        where
            not families.is_new
            and lists.position = lists.list_length
            and lists.reason not in ('pinned', 'complement')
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
        from hosts
    ),

    slots as (
        select
            quotas.run_key,
            quotas.anchor_key,
            quotas.position,
            quotas.is_without_substitutes,
            newcomers.product_key
        from quotas
        inner join
            families as newcomers
            on quotas.window_key = newcomers.window_key
            and quotas.family = newcomers.family
            and floor(quotas.place * quotas.slot_count / quotas.host_count) % quotas.newcomer_count
            = newcomers.turn
        where (quotas.place * quotas.slot_count) % quotas.host_count < quotas.slot_count
    ),

    -- A trial must pass the caps too.
    tried as (
        select run_key, anchor_key, position, product_key
        from slots
        union all
        select run_key, request_key, position, product_key
        from lists
        where position < list_length
    ),

    capped as (
        select tried.*, shelf.kind_key, shelf.group_share as score, shelf.popularity_rank
        from tried
        inner join
            {{ ref("int_recs__shelf") }} as shelf
            on tried.run_key = shelf.run_key
            and tried.product_key = shelf.product_key
    )

select slots.run_key, slots.anchor_key, slots.position, slots.product_key, varied.score
from {{ recs_within_fences("slots", ref("int_recs__fences"), "anchor_key") }} as slots
inner join
    ({{ recs_varied("capped", "anchor_key", "position") }}) as varied
    on slots.run_key = varied.run_key
    and slots.anchor_key = varied.anchor_key
    and slots.position = varied.position
left join {{ ref("int_recs__kinds") }} as anchors on slots.anchor_key = anchors.product_key
anti join
    lists
    on slots.run_key = lists.run_key
    and slots.anchor_key = lists.request_key
    and slots.product_key = lists.product_key
anti join
    {{ ref("int_recs__bars") }} as bars
    on slots.run_key = bars.run_key
    and slots.anchor_key = bars.anchor_key
    and slots.product_key = bars.product_key
where coalesce(varied.kind_key != anchors.kind_key or not slots.is_without_substitutes, true)
