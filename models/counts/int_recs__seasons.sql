-- One row per window that lists are made in, and product seen in it: whether it is in season, and
-- whether it is something that a shopper takes off a shelf.
with
    shares as (
        select
            *,
            sum(week_count) over shop as shop_week_count,
            sum(month_count) over shop as shop_month_count,
            group_count / sum(group_count) over shop as usual_share,
            {{ recs_share("alone_count >= 0.5e0 * group_count") }} over shop as alone_product_share
        from {{ ref("int_recs__product_counts") }}
        where window_key in (select window_key from {{ ref("int_recs__windows") }} where has_lists)
        window shop as (partition by window_key)
    ),

    judged as (
        select
            shares.*,
            shop_month_count * usual_share as expected_month_count,
            shop_week_count * greatest(
                usual_share, month_count / nullif(shop_month_count, 0)
            ) as expected_week_count,
            {{ recs_is_till_item("concat_ws(' ', products.category, products.subcategory)") }}
            -- Fuel and top-ups are bought alone in a shop where little else is.
            or (
                windows.signal = 'purchase'
                and alone_count >= 0.9e0 * group_count
                and group_count >= 30
                and alone_product_share < 0.1e0
            ) as is_till_item
        from shares
        left join
            {{ ref("int_recs__windows") }} as windows on shares.window_key = windows.window_key
        left join
            {{ ref("int_recs__products") }} as products on shares.product_key = products.product_key
    )

select
    window_key,
    product_key,
    -- A product leaves when it has all but stopped selling, and one good week brings it back.
    not (
        {{ recs_has_collapsed("week_count", "expected_week_count") }}
        or (
            {{ recs_has_collapsed("month_count", "expected_month_count") }}
            and week_count <= 0.5e0 * expected_week_count
        )
    ) as is_in_season,
    -- A shop that sells little but gift cards has them on its shelves.
    not is_till_item
    or {{ recs_share("is_till_item") }} over (partition by window_key) > 0.5e0 as is_shelf_product
from judged
