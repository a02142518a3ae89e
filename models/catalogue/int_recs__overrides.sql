-- One row per override in force today. A null placement means every one.
-- depends_on: {{ ref("int_recs__override_faults") }}
select distinct
    rule_key,
    action,
    product_key,
    anchor_key,
    {{ (recs_rule_conditions() + recs_rule_conditions("anchor_")) | join(", ") }},
    placement,
    case when action = 'pin' then cast(coalesce(position, 1) as int) end as position,
    case when action = 'boost' then weight end as weight,
    product_key is not null as is_named,
    anchor_key is not null or anchor_conditions is not null as has_anchors,
    -- Rows that allow only one category, and only another, for the same lists, allow both.
    case
        when action = 'only'
        then
            min(rule_key) over (
                partition by
                    action,
                    placement,
                    anchor_key,
                    lower(anchor_conditions),
                    product_key is null,
                    {{ recs_rule_conditions() | join(" is null, ") }} is null
            )
        when action = 'block' and product_key is null
        then rule_key
    end as fence_key
from {{ ref("int_recs__override_rows") }}
where set_aside_reason is null
