-- One row per remembered shop, placement, day, position and reason: how the lists then in force
-- did. Position 0 is the whole list, and a new product on trial has rows of its own.
with
    settled as (select * from {{ ref("int_recs__settled_results") }}),

    cases as (
        select
            builds.shop_id,
            builds.published_at,
            runs.placement,
            all_groups.started_on as day,
            all_groups.group_key,
            all_groups.group_size
        from {{ ref("int_recs__kept_groups") }} as all_groups
        inner join
            {{ ref("int_recs__past_builds") }} as builds
            on {{ recs_was_in_force("builds", "all_groups.started_at") }}
        inner join {{ ref("int_recs__runs") }} as runs on all_groups.signal = runs.signal
        cross join {{ ref("int_recs__this_build") }} as build
        where
            all_groups.group_size > 1
            and all_groups.started_on <= build.data_through
            and all_groups.started_on > (
                select coalesce(max(settled.day), date '0001-01-01')
                from settled
                inner join
                    {{ ref("int_recs__this_build") }} as this on settled.day <= this.data_through
            )
            and runs.study = 'published'
            and runs.asked_with = 'products'
            -- No order says what stood in for a missing product.
            and runs.is_filled
    ),

    members as (
        select members.group_key, products.product_id
        from {{ ref("int_recs__group_products") }} as members
        semi join cases on members.group_key = cases.group_key
        inner join
            {{ ref("int_recs__products") }} as products
            on members.product_key = products.product_key
    ),

    shown as (
        select
            cases.*,
            slots.anchor_id,
            slots.position,
            slots.reason,
            case when slots.reason = 'exploration' then slots.product_id end as trial_id,
            others.product_id is not null as is_hit
        from cases
        inner join members as anchors on cases.group_key = anchors.group_key
        inner join
            {{ recs_kept("slots") }} as slots
            on cases.placement = slots.placement
            and anchors.product_id = slots.anchor_id
            and {{ recs_is_slot_of("slots", "cases") }}
        left join
            members as others
            on cases.group_key = others.group_key
            and slots.product_id = others.product_id
    ),

    hits as (
        select placement, group_key, count(distinct anchor_id) as anchor_count
        from shown
        where is_hit
        group by all
    )

    {{ recs_other_shops("results") }}

union all

select *
from settled

union all

select
    shop_id,
    placement,
    day,
    position,
    reason,
    trial_id,
    count(*),
    cast(count(*) filter (where is_hit) as double)
from shown
group by shop_id, placement, day, position, reason, trial_id

union all

-- Every order weighs the same, whatever its size.
select
    cases.shop_id,
    cases.placement,
    cases.day,
    0,
    null,
    null,
    count(*),
    {{ recs_exact_sum("coalesce(hits.anchor_count, 0) / cases.group_size") }}
from cases
left join hits on cases.placement = hits.placement and cases.group_key = hits.group_key
group by cases.shop_id, cases.placement, cases.day
