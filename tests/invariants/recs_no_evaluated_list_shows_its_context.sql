-- Fails on a slot that shows what the case already holds. int_recs__slots relies on this to tell
-- a hit.
select predictions.*
from {{ ref("int_recs__predictions") }} as predictions
inner join
    {{ ref("int_recs__case_products") }} as members
    on predictions.case_key = members.case_key
    and predictions.product_key = members.product_key
where members.role = 'context'
