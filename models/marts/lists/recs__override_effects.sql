-- One row per override: what it matches, the slots that it changed, and else why it changed none.
with
    given as (
        select distinct rule_key, label, action, weight, placement, set_aside_reason
        from {{ ref("int_recs__override_rows") }}
    ),

    runs as (select * from {{ ref("int_recs__runs") }} where study = 'published'),

    shown as (
        select distinct shelf.product_key
        from {{ ref("int_recs__shelf") }} as shelf
        semi join runs on shelf.run_key = runs.run_key
    ),

    matches as (
        select
            matches.rule_key,
            count(*) filter (where not matches.is_anchor) as product_count,
            count(*) filter (where matches.is_anchor) as anchor_count,
            count(shown.product_key) filter (where not matches.is_anchor) as shown_count
        from {{ ref("int_recs__rule_products") }} as matches
        left join shown on matches.product_key = shown.product_key
        group by all
    )

select
    given.label as rule,
    given.action,
    case
        when given.set_aside_reason is not null
        then given.set_aside_reason
        when effects.slot_count > 0
        then 'changed slots'
        when coalesce(matches.product_count, 0) = 0
        then 'matches no product'
        when overrides.has_anchors and matches.anchor_count = 0
        then 'matches no anchor'
        when
            given.placement not in (
                select placement from runs semi join {{ ref("int_recs__requests") }} using (run_key)
            )
        then 'no such list'
        when given.action = 'pin' and effects.is_pinned
        then 'already there'
        when given.action = 'pin' or (given.weight > 1 and matches.shown_count = 0)
        then 'cannot be shown'
        when given.action = 'boost' and given.weight >= 1
        then 'too weak'
        else 'nothing to remove'
    end as outcome,
    coalesce(effects.slot_count, 0) as slot_count,
    coalesce(effects.list_count, 0) as list_count,
    coalesce(effects.short_list_count, 0) as short_list_count,
    effects.placements,
    case
        when given.set_aside_reason is null then coalesce(matches.product_count, 0)
    end as product_count,
    case when overrides.has_anchors then coalesce(matches.anchor_count, 0) end as anchor_count
from given
left join {{ ref("int_recs__overrides") }} as overrides on given.rule_key = overrides.rule_key
left join matches on given.rule_key = matches.rule_key
left join {{ ref("int_recs__override_effects") }} as effects on given.rule_key = effects.rule_key
