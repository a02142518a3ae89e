-- One row per placement, known customer and product that their history raises or rules out.
select
    runs.placement,
    customers.customer_id,
    products.product_id,
    offers.score,
    offers.is_summed,
    offers.boost
from {{ ref("int_recs__personal_offers") }} as offers
inner join {{ ref("int_recs__runs") }} as runs on offers.run_key = runs.run_key
left join
    {{ ref("int_recs__customers") }} as customers
    on runs.window_key = customers.window_key
    and offers.customer_key = customers.customer_key
left join {{ ref("int_recs__products") }} as products on offers.product_key = products.product_key
where runs.study = 'published' and runs.asked_with = 'products'
