-- One row per protocol, case of the time split and product.
select cases.protocol, cases.case_id, cases.customer_id, products.product_id, members.role
from {{ ref("int_recs__cases") }} as cases
inner join {{ ref("int_recs__case_products") }} as members on cases.case_key = members.case_key
inner join {{ ref("int_recs__products") }} as products on members.product_key = products.product_key
where cases.case_set in ('basket', 'session')
