-- One row per remembered shop and id that it is known by.
{{ recs_other_shops("ids") }}

union all

select shop.shop_id, ids.*
from {{ ref("int_recs__ids") }} as ids
cross join {{ ref("int_recs__shop") }} as shop
