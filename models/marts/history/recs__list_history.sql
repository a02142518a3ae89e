-- One row per placement, anchor, position and period in which it held one product for one reason.
select placement, anchor_id, position, product_id, reason, valid_from, valid_to
from {{ ref("int_recs__next_slots") }} as slots
semi join {{ ref("int_recs__shop") }} as shop on slots.shop_id = shop.shop_id
