-- One row per placement and rule that a storefront needs to answer an open cart itself.
with
    runs as (
        select *
        from {{ ref("int_recs__runs") }}
        where study = 'published' and asked_with = 'products'
    ),

    fences as (select * from {{ ref("int_recs__fences") }}),

    -- fmt: off
    rules as (
        select run_key, 'offer' as rule, anchor_key, product_key, step, score, worth, is_summed,
            cast(null as int) as position, cast(null as int) as rule_number
        from {{ ref("int_recs__offers") }}
        union all
        select run_key, case when place is null then 'spare' else 'filler' end, null, product_key,
            {{ recs_step("shop") }}, score, 1, false, null, null
        from {{ ref("int_recs__fillers") }}
        union all
        select run_key, case when is_block then 'block' else 'substitute' end, anchor_key, product_key,
            null, null, null, null, null, null
        from {{ ref("int_recs__bars") }}
        union all
        select run_key, 'pin', anchor_key, product_key, choice, null, null, null, position, rule_key
        from {{ ref("int_recs__pins") }}
        union all
        select run_key, case when is_only then 'only' else 'never' end, anchor_key, null,
            null, null, null, null, null, fence_key
        from fences
        union all
        select fences.run_key, 'member', null, members.product_key,
            null, null, null, null, null, fences.fence_key
        from (select distinct run_key, fence_key from fences) as fences
        inner join {{ ref("int_recs__fence_products") }} as members on fences.fence_key = members.fence_key
    )
    -- fmt: on

select
    runs.placement,
    rules.rule,
    anchors.product_id as anchor_id,
    products.product_id,
    rules.step,
    rules.score,
    rules.worth,
    rules.is_summed,
    rules.position,
    rules.rule_number
from rules
inner join runs on rules.run_key = runs.run_key
left join {{ ref("int_recs__products") }} as anchors on rules.anchor_key = anchors.product_key
left join {{ ref("int_recs__products") }} as products on rules.product_key = products.product_key
