-- One row per product: its history so far, and how long until its own list should beat the
-- fallback.
with
    rates as (select * from {{ ref("int_recs__history_rates") }}),

    needs as (
        select
            (
                select min(history_count) from {{ ref("recs__learning_curve") }} where is_enough
            ) as needed_count,
            (select median(daily_rate) from rates) as typical_rate
    )

select
    products.product_id,
    coalesce(products.product_name, products.product_id) as product_name,
    rates.signal,
    rates.history_count,
    lender_products.product_id as lender_id,
    lenders.similarity as lender_similarity,
    needs.needed_count,
    rates.history_count >= needs.needed_count as is_ready,
    case
        when is_ready
        then 0
        else
            cast(
                ceil(
                    round(
                        (needs.needed_count - rates.history_count)
                        / coalesce(rates.daily_rate, needs.typical_rate),
                        6
                    )
                ) as int
            )
    end as days_to_enough_history
from rates
cross join needs
inner join {{ ref("int_recs__products") }} as products on rates.product_key = products.product_key
left join
    {{ ref("int_recs__lenders") }} as lenders
    on rates.window_key = lenders.window_key
    and rates.product_key = lenders.product_key
    and lenders.lender_rank = 1
left join
    {{ ref("int_recs__products") }} as lender_products
    on lenders.lender_key = lender_products.product_key
