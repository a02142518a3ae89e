-- One row per window and product: its price, and the quantity that people usually buy. The price is
-- the catalogue's, else the median of its lines up to then, else that of its prices on display.
with
    windows as (
        select *
        from {{ ref("int_recs__windows") }}
        where training_window not in ('screening', 'kinds')
    ),

    products as (select * from {{ ref("int_recs__products") }}),

    sightings as (
        select 'paid' as measure, product_key, unit_price as amount, ordered_at as seen_at
        from {{ ref("int_recs__order_lines") }}
        union all
        select 'shown', product_key, unit_price, occurred_at
        from {{ ref("int_recs__events") }}
    ),

    daily_amounts as (
        select measure, product_key, amount, cast(seen_at as date) as seen_on, count(*) as row_count
        from sightings
        where
            amount is not null
            and product_key in (select product_key from products where catalogue_price is null)
        group by all
        union all
        select 'quantity', product_key, quantity, cast(ordered_at as date), count(*)
        from {{ ref("int_recs__order_lines") }}
        group by product_key, quantity, cast(ordered_at as date)
    ),

    counted as (
        select
            windows.window_key,
            daily.product_key,
            daily.measure,
            daily.amount,
            sum(daily.row_count) as row_count
        from daily_amounts as daily
        cross join windows
        where
            daily.seen_on
            <= case when daily.measure = 'shown' then windows.shop_date else windows.ends_on end
        group by all
    ),

    -- A median of counted amounts: median() would hold every line in memory.
    running_counts as (
        select
            *,
            sum(row_count) over (
                partition by window_key, product_key, measure order by amount
            ) as count_so_far,
            sum(row_count) over (partition by window_key, product_key, measure) as total_count
        from counted
    ),

    medians as (
        select
            window_key,
            product_key,
            measure,
            total_count,
            min(amount) filter (where 2 * count_so_far >= total_count) as low,
            min(amount) filter (where 2 * count_so_far > total_count) as high
        from running_counts
        group by all
    ),

    usual as (
        select
            window_key,
            product_key,
            max((low + high) / 2) filter (where measure = 'paid') as paid_price,
            max((low + high) / 2) filter (where measure = 'shown') as shown_price,
            -- One trade order of 500 is not what people usually buy.
            max(low) filter (where measure = 'quantity' and total_count >= 5) as quantity
        from medians
        group by all
    )

select
    windows.window_key,
    products.product_key,
    coalesce(products.catalogue_price, usual.paid_price, usual.shown_price) as unit_price,
    coalesce(usual.quantity, 1) as usual_quantity
from products
cross join windows
left join
    usual on windows.window_key = usual.window_key and products.product_key = usual.product_key
