-- One row per served list and rival on the same cases: its placement's baseline, a challenger under
-- the same rules, itself without the overrides, or another placement served the same way.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    differences as (select * from {{ ref("int_recs__run_differences") }})

select
    ours.run_key,
    others.run_key as rival_run_key,
    ours.study,
    ours.placement,
    case
        when others.study = 'served_unruled'
        then 'overrides'
        when others.study != 'rival'
        then 'placement'
        when others.recommender = 'challenger'
        then 'challenger'
        else 'baseline'
    end as rival_kind,
    case
        others.study
        when 'rival'
        then others.model
        when 'served_unruled'
        then 'no_overrides'
        else others.placement
    end as rival,
    hits.case_count,
    hits.customer_count,
    hits.difference / hits.case_count as hit_rate_gain,
    hits.margin / hits.case_count as hit_rate_margin,
    money.difference as annual_gain,
    money.margin as annual_margin
from differences as hits
inner join runs as ours on hits.run_key = ours.run_key
inner join runs as others on hits.other_run_key = others.run_key
left join
    differences as money
    on hits.run_key = money.run_key
    and hits.other_run_key = money.other_run_key
    and money.measure = 'annual_value'
where
    hits.measure = 'hits'
    and ours.study in ('served', 'imported')
    and case
        when others.study = 'rival'
        -- Whatever is sent to a customer is also held against their most bought.
        then others.placement = ours.placement or others.asked_with = 'customer'
        when others.study = 'served_unruled'
        then others.placement = ours.placement and ours.study = 'served'
        else others.study = ours.study
    end
