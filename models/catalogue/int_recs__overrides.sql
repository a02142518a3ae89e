-- One row per override in force today. A null anchor or placement means every one.
-- depends_on: {{ ref("int_recs__override_faults") }}
select distinct
    action,
    product_key,
    anchor_key,
    placement,
    case when action = 'pin' then cast(coalesce(position, 1) as int) end as position,
    case when action = 'boost' then weight end as weight
from {{ ref("int_recs__override_rows") }}
where set_aside_reason is null
