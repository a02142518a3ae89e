-- One row per basket case and product that its customer bought in training.
select cases.case_key, history.product_key
from {{ ref("int_recs__cases") }} as cases
inner join
    {{ ref("int_recs__customer_products") }} as history
    on cases.window_key = history.window_key
    and cases.customer_key = history.customer_key
