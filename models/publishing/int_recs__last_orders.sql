-- One row per known customer: their latest order.
select customer_key, customer_id, group_key, ended_at as last_at
from {{ ref("int_recs__groups") }}
where signal = 'purchase' and set_aside_reason is null and customer_id is not null
qualify row_number() over (partition by customer_key order by ended_at desc, group_id desc) = 1
