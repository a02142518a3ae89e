-- One row per window and product: the catalogue's price, else the median of its lines up to then,
-- else that of its prices on display.
with
    windows as (select * from {{ ref("int_recs__windows") }} where training_window != 'screening'),

    products as (select * from {{ ref("int_recs__products") }}),

    sightings as (
        select true as is_paid, product_key, unit_price, ordered_at as seen_at
        from {{ ref("int_recs__order_lines") }}
        union all
        select false, product_key, unit_price, occurred_at
        from {{ ref("int_recs__events") }}
    ),

    daily_prices as (
        select
            is_paid,
            product_key,
            unit_price,
            cast(seen_at as date) as seen_on,
            count(*) as row_count
        from sightings
        where
            unit_price is not null
            and product_key in (select product_key from products where catalogue_price is null)
        group by all
    ),

    counted as (
        select
            windows.window_key,
            daily.product_key,
            daily.is_paid,
            daily.unit_price,
            sum(daily.row_count) as row_count
        from daily_prices as daily
        cross join windows
        where
            daily.seen_on <= case when daily.is_paid then windows.ends_on else windows.shop_date end
        group by all
    ),

    -- A median of counted prices: median() would hold every line in memory.
    running_counts as (
        select
            *,
            sum(row_count) over (
                partition by window_key, product_key, is_paid order by unit_price
            ) as count_so_far,
            sum(row_count) over (partition by window_key, product_key, is_paid) as total_count
        from counted
        qualify is_paid = max(is_paid) over (partition by window_key, product_key)
    ),

    medians as (
        select
            window_key,
            product_key,
            (
                min(unit_price) filter (where 2 * count_so_far >= total_count)
                + min(unit_price) filter (where 2 * count_so_far > total_count)
            )
            / 2 as unit_price
        from running_counts
        group by all
    )

select
    windows.window_key,
    products.product_key,
    coalesce(products.catalogue_price, medians.unit_price) as unit_price
from products
cross join windows
left join
    medians
    on windows.window_key = medians.window_key
    and products.product_key = medians.product_key
