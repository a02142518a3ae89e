-- One row per placement and rule that a storefront needs to answer an open cart itself.
with
    runs as (
        select *
        from {{ ref("int_recs__runs") }}
        where study = 'published' and asked_with = 'products'
    ),

    rules as (
        select
            run_key,
            'offer' as rule,
            anchor_key,
            product_key,
            step,
            score,
            worth,
            is_summed,
            cast(null as int) as position
        from {{ ref("int_recs__offers") }}
        union all
        select run_key, 'filler', null, product_key, {{ recs_step("shop") }}, score, 1, false, null
        from {{ ref("int_recs__fillers") }}
        union all
        select run_key, 'substitute', anchor_key, product_key, null, null, null, null, null
        from {{ ref("int_recs__bars") }}
        where not is_block
        union all
        select distinct run_key, action, anchor_key, product_key, null, null, null, null, position
        from {{ ref("int_recs__run_overrides") }}
        where action = 'pin' or (action = 'block' and anchor_key is not null)
    )

select
    runs.placement,
    rules.rule,
    anchors.product_id as anchor_id,
    products.product_id,
    rules.step,
    rules.score,
    rules.worth,
    rules.is_summed,
    rules.position
from rules
inner join runs on rules.run_key = runs.run_key
left join {{ ref("int_recs__products") }} as anchors on rules.anchor_key = anchors.product_key
left join {{ ref("int_recs__products") }} as products on rules.product_key = products.product_key
