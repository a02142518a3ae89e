-- One row per window and product: the catalogue's price, else the median of its lines up to then,
-- else the price on display.
with
    windows as (select * from {{ ref("int_recs__windows") }}),

    products as (select * from {{ ref("int_recs__products") }}),

    daily_prices as (
        select
            product_key, unit_price, cast(ordered_at as date) as ordered_on, count(*) as line_count
        from {{ ref("int_recs__order_lines") }}
        where
            unit_price is not null
            and product_key in (select product_key from products where catalogue_price is null)
        group by all
    ),

    -- A median of counted prices: median() would hold every line in memory.
    running_counts as (
        select
            windows.window_key,
            daily_prices.product_key,
            daily_prices.unit_price,
            sum(sum(daily_prices.line_count)) over (
                partition by windows.window_key, daily_prices.product_key
                order by daily_prices.unit_price
            ) as lines_so_far,
            sum(sum(daily_prices.line_count)) over (
                partition by windows.window_key, daily_prices.product_key
            ) as line_count
        from daily_prices
        inner join windows on daily_prices.ordered_on <= windows.last_date
        group by windows.window_key, daily_prices.product_key, daily_prices.unit_price
    ),

    medians as (
        select
            window_key,
            product_key,
            (
                min(unit_price) filter (where 2 * lines_so_far >= line_count)
                + min(unit_price) filter (where 2 * lines_so_far > line_count)
            )
            / 2 as unit_price
        from running_counts
        group by all
    )

select
    windows.window_key,
    products.product_key,
    coalesce(products.catalogue_price, medians.unit_price, products.shown_price) as unit_price
from products
cross join windows
left join
    medians
    on windows.window_key = medians.window_key
    and products.product_key = medians.product_key
