-- One row per window that lists are made in, known customer and product that they chose: a score to
-- add to the product's, and the share by which to raise the total.
{{ config(materialized="view") }}

select
    history.window_key,
    history.customer_key,
    history.product_key,
    rates.repeat_rate * power(history.recency / (customers.recency + 3), 2) as score,
    2 * sqrt(rates.repeat_rate * history.recency) as boost
from {{ ref("int_recs__customer_products") }} as history
left join
    {{ ref("int_recs__repeat_buying") }} as rates
    on history.window_key = rates.window_key
    and history.product_key = rates.product_key
left join
    {{ ref("int_recs__customers") }} as customers
    on history.window_key = customers.window_key
    and history.customer_key = customers.customer_key
where coalesce(rates.repeat_rate, 0) > 0
