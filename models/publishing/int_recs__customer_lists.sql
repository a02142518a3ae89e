-- One row per placement, known customer and position.
with finished as ({{ recs_lists(ref("int_recs__customer_members")) }})

select
    placement,
    list_id as customer_key,
    position,
    product_key,
    case when placement = 'email' then anchor_key end as anchor_key,
    score,
    reason
from finished
