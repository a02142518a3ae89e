-- One row per window that lists are made in, and product that the shop knew of by then: whether it
-- may be recommended, is new, and gets used up.
with
    windows as (
        select
            *,
            window_key = min(window_key) over () as is_current,
            (select min(first_date) from {{ ref("int_recs__periods") }}) as first_date
        from {{ ref("int_recs__windows") }}
        where has_lists
    ),

    -- A trade order shows that a product is on sale. A crawler's visit does not.
    automated as (
        select group_key
        from {{ ref("int_recs__groups") }}
        where signal = 'view' and set_aside_reason is not null
    ),

    activity as (
        select
            windows.window_key,
            members.product_key,
            min(case when automated.group_key is null then members.first_at end) as first_seen_at,
            max(case when automated.group_key is null then members.first_at end) as last_seen_at
        from {{ ref("int_recs__group_products") }} as members
        left join automated on members.group_key = automated.group_key
        cross join windows
        where cast(members.first_at as date) <= windows.shop_date
        group by all
    ),

    ages as (
        select
            windows.window_key,
            windows.is_current,
            products.*,
            activity.first_seen_at,
            activity.last_seen_at,
            {{ recs_days_between("activity.last_seen_at", "windows.shop_date") }} as idle_days,
            {{ recs_days_between("products.launched_at", "windows.shop_date") }} as launch_age_days,
            -- With no launch date, a first sighting counts as one once the data has long run
            -- without it.
            case
                when
                    {{ recs_days_between("windows.first_date", "activity.first_seen_at") }}
                    >= {{ var("recs_inactive_days") }}
                then {{ recs_days_between("activity.first_seen_at", "windows.shop_date") }}
            end as sighting_age_days
        from {{ ref("int_recs__products") }} as products
        cross join windows
        left join
            activity
            on windows.window_key = activity.window_key
            and products.product_key = activity.product_key
        where
            windows.training_window = 'published'
            or products.is_in_catalogue
            or cast(products.known_at as date) <= windows.shop_date
    )

select
    ages.window_key,
    ages.is_current,
    ages.product_key,
    ages.first_seen_at,
    ages.last_seen_at,
    ages.is_available is null
    and not coalesce(
        least(ages.idle_days, ages.launch_age_days) < {{ var("recs_inactive_days") }}, false
    ) as is_inactive,
    coalesce(ages.is_available, not is_inactive) as is_recommendable,
    coalesce(
        coalesce(ages.launch_age_days, ages.sighting_age_days) < {{ var("recs_exploration_days") }},
        false
    )
    and {{ var("recs_exploration_days") }} > 0 as is_new,
    -- Where few come back to the shop at all, a handful who rebuy a ladder can be most of them.
    coalesce(
        ages.is_consumable,
        repeats.repeat_buyer_count >= 3
        and 5 * repeats.repeat_buyer_count >= repeats.returning_buyer_count
        and 10 * repeats.repeat_buyer_count >= repeats.buyer_count,
        false
    ) as is_consumable,
    coalesce(
        ages.is_consumable,
        repeats.repeat_buyer_count >= 5 and 2 * repeats.repeat_buyer_count >= repeats.buyer_count,
        false
    ) as is_rebought_by_most,
    not coalesce(ages.is_consumable, true) as is_durable,
    repeats.cycle_days
from ages
left join
    (
        select *
        from {{ ref("int_recs__repeat_buying") }}
        where window_key in (select window_key from windows where signal = 'purchase')
    ) as repeats
    on ages.window_key = repeats.window_key
    and ages.product_key = repeats.product_key
