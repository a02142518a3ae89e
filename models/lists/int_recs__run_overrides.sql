-- One row per run that serves a placement, and product that is blocked or boosted there: for every
-- anchor, or for one where that is no fence.
{% set boosted_count = 50 %}

with
    rules as (select * from {{ ref("int_recs__run_rules") }}),

    known as (select * from {{ ref("int_recs__product_status") }}),

    matches as (select * from {{ ref("int_recs__run_matches") }})

select
    rules.run_key,
    rules.action,
    rules.anchor_key,
    matches.product_key,
    rules.weight,
    rules.is_named,
    matches.current_share
from rules
inner join matches on rules.run_key = matches.run_key and rules.rule_key = matches.rule_key
where
    rules.action in ('block', 'boost')
    -- Of all that a boost for some anchors matches, only the bestsellers could be filler.
    and (
        rules.anchor_key is null
        or (rules.fence_key is null and matches.place <= {{ boosted_count }})
    )

union all

select fences.run_key, 'block', null, known.product_key, null, false, null
from
    (
        select distinct run_key, window_key, fence_key
        from rules
        where action = 'only' and anchor_key is null
    ) as fences
inner join known on fences.window_key = known.window_key
anti join
    {{ ref("int_recs__fence_products") }} as members
    on fences.fence_key = members.fence_key
    and known.product_key = members.product_key
