-- One row per product: whether it may be recommended, is new, and gets used up.
with
    calendar as (
        select min(first_date) as first_date, max(last_date) as last_date
        from {{ ref("int_recs__periods") }}
    ),

    -- A trade order shows that a product is on sale. A crawler's visit does not.
    automated as (
        select group_key
        from {{ ref("int_recs__groups") }}
        where signal = 'view' and set_aside_reason is not null
    ),

    activity as (
        select
            members.product_key,
            min(members.first_at) as first_seen_at,
            max(members.first_at) as last_seen_at
        from {{ ref("int_recs__group_products") }} as members
        anti join automated on members.group_key = automated.group_key
        group by all
    ),

    ages as (
        select
            products.*,
            activity.first_seen_at,
            activity.last_seen_at,
            {{ recs_days_between("activity.last_seen_at", "calendar.last_date") }} as idle_days,
            {{ recs_days_between("products.launched_at", "calendar.last_date") }}
            as launch_age_days,
            -- With no launch date, a first sighting counts as one once the data has long run
            -- without it.
            case
                when
                    {{ recs_days_between("calendar.first_date", "activity.first_seen_at") }}
                    >= {{ var("recs_inactive_days") }}
                then {{ recs_days_between("activity.first_seen_at", "calendar.last_date") }}
            end as sighting_age_days
        from {{ ref("int_recs__products") }} as products
        cross join calendar
        left join activity on products.product_key = activity.product_key
    )

select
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
    coalesce(
        ages.is_consumable,
        repeats.repeat_buyer_count >= 3
        and 5 * repeats.repeat_buyer_count >= repeats.returning_buyer_count,
        false
    ) as is_consumable,
    repeats.cycle_days
from ages
left join {{ ref("int_recs__repeat_buying") }} as repeats on ages.product_key = repeats.product_key
