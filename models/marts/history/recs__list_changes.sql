-- One row per placement, anchor and product that has entered, left or moved since the last build.
select placement, anchor_id, product_id, change, position, previous_position
from {{ ref("int_recs__changes") }}
where change is not null
