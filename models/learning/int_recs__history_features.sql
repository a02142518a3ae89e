-- One row per window that blend learns in, known customer and product that they chose: the features
-- of their history's vote for it. In a shop where nobody chooses anything twice, there are none.
{{ config(materialized="view") }}

select
    history.window_key,
    history.customer_key,
    history.product_key,
    1 as chosen_before,
    ln(history.recency) as own_groups,
    ln(customers.recency + 3) as all_own_groups,
    ln(rates.repeat_rate + 0.001e0) as repeat_rate,
    profiles.trend as own_trend,
    ln(1 + 2 * sqrt(rates.repeat_rate * history.recency)) as habit
from {{ ref("int_recs__customer_products") }} as history
left join
    {{ ref("int_recs__repeat_buying") }} as rates
    on history.window_key = rates.window_key
    and history.product_key = rates.product_key
left join
    {{ ref("int_recs__profiles") }} as profiles
    on history.window_key = profiles.window_key
    and history.product_key = profiles.product_key
left join
    {{ ref("int_recs__customers") }} as customers
    on history.window_key = customers.window_key
    and history.customer_key = customers.customer_key
where coalesce(rates.repeat_rate, 0) > 0
