-- One row per product that has risen: its customers of the last fortnight, against what its share
-- of the eight weeks before would lead one to expect. A short history shortens both.
with
    periods as (
        select
            window_key,
            {{
                recs_days_between(
                    recs_cutoff_date("starts_after + 1", "last_date", 14), "last_date"
                )
            }} as day_count
        from {{ ref("int_recs__windows") }}
        where training_window = 'published' and signal = '{{ recs_main_signal() }}'
    ),

    -- One keen customer makes no trend.
    counts as (
        select
            members.product_key,
            count(
                distinct case
                    when members.age_days < periods.day_count then members.customer_key
                end
            ) as customer_count,
            count(
                distinct case
                    when members.age_days >= periods.day_count then members.customer_key
                end
            ) as earlier_count
        from {{ ref("int_recs__window_products") }} as members
        inner join periods on members.window_key = periods.window_key
        where members.age_days < 5 * periods.day_count
        group by members.product_key
    ),

    compared as (
        select
            product_key,
            customer_count,
            -- One imagined customer gives a new product something to be measured against.
            (earlier_count + 1)
            * sum(customer_count) over ()
            / nullif(sum(earlier_count) over (), 0) as expected_count,
            customer_count + earlier_count as both_count,
            sum(customer_count) over ()
            / sum(customer_count + earlier_count) over () as recent_share
        from counts
    )

select
    product_key,
    customer_count,
    expected_count,
    -- In standard errors. Both counts are uncertain, so it asks how its customers divide between
    -- the two periods.
    (customer_count - 0.5e0 - both_count * recent_share)
    / nullif(sqrt(both_count * recent_share * (1 - recent_share)), 0) as score
from compared
where customer_count >= 5 and customer_count >= 1.25e0 * expected_count
