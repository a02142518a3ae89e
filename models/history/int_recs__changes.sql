-- One row per placement, anchor and product that is in this build's list or in the last build's.
with
    earlier as (
        select slots.*
        from {{ recs_kept("slots") }} as slots
        semi join {{ ref("int_recs__shop") }} as shop on slots.shop_id = shop.shop_id
        where slots.valid_to is null
    )

select
    placement,
    anchor_id,
    product_id,
    case
        when earlier.position is null
        then 'added'
        when slots.position is null
        then 'removed'
        when slots.position != earlier.position
        then 'moved'
    end as change,
    slots.position,
    earlier.position as previous_position,
    slots.reason,
    earlier.reason as previous_reason,
    earlier.valid_from
from {{ ref("int_recs__published_slots") }} as slots
full join earlier using (placement, anchor_id, product_id)
