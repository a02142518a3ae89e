-- One row per window that lists are made in, and product seen in it: whether it is in season, and
-- whether it is something that a shopper takes off a shelf.
with
    windows as (select * from {{ ref("int_recs__windows") }} where has_lists),

    -- Time is measured in the shop's own sales, so a quiet week for all is no product's fault.
    days as (
        select
            window_key,
            age_days,
            sum(group_size) as day_count,
            sum(sum(group_size)) over (partition by window_key order by age_days) as since_count
        from {{ ref("int_recs__window_groups") }}
        where window_key in (select window_key from windows)
        group by window_key, age_days
    ),

    shares as (
        select
            counts.*,
            windows.signal,
            sum(counts.fortnight_count) over shop as shop_fortnight_count,
            sum(counts.month_count) over shop as shop_month_count,
            lasts.since_count - lasts.day_count as shop_idle_count,
            -- Its share from its first sale to its last.
            counts.group_count
            / (firsts.since_count - lasts.since_count + lasts.day_count) as usual_share,
            {{ recs_share("counts.alone_count >= 0.5e0 * counts.group_count") }} over shop
            as alone_product_share
        from {{ ref("int_recs__product_counts") }} as counts
        inner join windows on counts.window_key = windows.window_key
        left join
            days as firsts
            on counts.window_key = firsts.window_key
            and counts.age_days = firsts.age_days
        left join
            days as lasts
            on counts.window_key = lasts.window_key
            and counts.idle_days = lasts.age_days
        window shop as (partition by counts.window_key)
    ),

    judged as (
        select
            shares.*,
            -- A few sales close together say little about its usual share.
            case when group_count >= 10 then usual_share else 0 end as known_share,
            case
                when shares.age_days >= 28 then shop_month_count * known_share else 0
            end as expected_month_count,
            case
                when shares.age_days >= 14 then shop_fortnight_count * known_share else 0
            end as expected_fortnight_count,
            case
                when idle_days >= 14 then shop_idle_count * known_share else 0
            end as expected_idle_count,
            {{ recs_is_till_item("concat_ws(' ', products.category, products.subcategory)") }}
            -- Fuel and top-ups are bought alone in a shop where little else is.
            or (
                signal = 'purchase'
                and alone_count >= 0.9e0 * group_count
                and group_count >= 30
                and alone_product_share < 0.1e0
            ) as is_till_item
        from shares
        left join
            {{ ref("int_recs__products") }} as products on shares.product_key = products.product_key
    )

select
    window_key,
    product_key,
    -- A product leaves when it has all but stopped selling, and a good fortnight brings it back.
    not (
        {{ recs_has_collapsed("0", "expected_idle_count") }}
        or {{ recs_has_collapsed("fortnight_count", "expected_fortnight_count") }}
        or (
            {{ recs_has_collapsed("month_count", "expected_month_count") }}
            and fortnight_count <= 0.3e0 * expected_fortnight_count
        )
    ) as is_in_season,
    -- A shop that sells little but gift cards has them on its shelves.
    not is_till_item
    or {{ recs_share("is_till_item") }} over (partition by window_key) > 0.5e0 as is_shelf_product
from judged
