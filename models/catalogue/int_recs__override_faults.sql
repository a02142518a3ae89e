-- One row per malformed override or contradictory pair of them. Any row stops the run.
{{ config(post_hook="{{ recs_stop_if_any('overrides', 'select message from ' ~ this) }}") }}
{% set names = recs_placements() | map(attribute="placement") | list %}

with
    placements as ({{ recs_rows(recs_shop_placements()) }}),

    overrides as (
        select
            given.*,
            coalesce(given.position, 1) as slot,
            coalesce(placements.list_length, {{ recs_longest_list() }}) as slot_count,
            given.placement is not null and placements.placement is null as is_misplaced
        from {{ ref("int_recs__override_rows") }} as given
        left join placements on given.placement = placements.placement
    ),

    malformed as (
        select
            label,
            case
                when action is null or action not in ('pin', 'block', 'boost', 'only')
                then 'needs an action of pin, block, boost or only'
                when coalesce(product_id, product_conditions) is null
                then 'needs a product_id, or one of {{ recs_rule_conditions() | join(", ") }}'
                when
                    contains(
                        concat_ws(
                            '',
                            case when product_key is null then product_id end,
                            case when anchor_key is null then anchor_id end
                        ),
                        '*'
                    )
                then 'has a * in an id. To match part of a name, use the column name_contains'
                when min_price > max_price or anchor_min_price > anchor_max_price
                then 'has a lowest price above its highest'
                when action != 'pin' and position is not null
                then 'has a position, which only a pin can have'
                when action != 'boost' and weight != 1
                then 'has a weight, which only a boost can have'
                when is_misplaced
                then 'needs a placement of {{ names[:-1] | join(", ") }} or {{ names[-1] }}'
                when starts_on > ends_on
                then 'ends before it starts'
                when action = 'pin' and (slot <> floor(slot) or slot not between 1 and slot_count)
                then 'needs a position from 1 to ' || slot_count
                when action = 'pin' and product_key = anchor_key
                then 'pins a product to its own list'
                when action = 'boost' and coalesce(weight, 0) <= 0
                then 'needs a weight above 0'
            end as fault
        from overrides
    ),

    -- Rules that have ended can no longer clash; those to come are caught before their day. What
    -- an attribute covers changes with the catalogue, so such rules have an order of precedence.
    live as (
        select *
        from overrides
        where
            coalesce(set_aside_reason, '') <> 'unknown product'
            and coalesce(ends_on >= {{ recs_today() }}, true)
            and coalesce(product_conditions, anchor_conditions) is null
            and action != 'only'
    ),

    -- Two rules can clash only over a product or a slot, on one anchor or where either has none.
    claims as (
        select *, 'product ' || product_key as claim
        from live
        union all
        select *, 'slot ' || slot as claim
        from live
        where action = 'pin'
    ),

    scoped_claims as (select *, coalesce(anchor_key, 0) as scope_key from claims),

    reaching_claims as (
        select *
        from scoped_claims
        union all
        select *, 0 as scope_key
        from claims
        where anchor_key is not null
    ),

    clashes as (
        select wide.label, narrow.label as other_label
        from scoped_claims as wide
        inner join
            reaching_claims as narrow
            on wide.claim = narrow.claim
            and wide.scope_key = narrow.scope_key
        where
            coalesce(wide.placement = narrow.placement, true)
            and coalesce(wide.starts_on <= narrow.ends_on, true)
            and coalesce(narrow.starts_on <= wide.ends_on, true)
            and case
                -- A narrower block is an exception to a wider pin or boost, and no contradiction.
                when wide.action = 'block' and narrow.action <> 'block'
                then wide.placement is null or narrow.placement is not null
                when wide.action = 'pin' and narrow.action = 'pin'
                then (wide.product_key = narrow.product_key) <> (wide.slot = narrow.slot)
                when wide.action = 'boost' and narrow.action = 'boost'
                then
                    wide.weight <> narrow.weight
                    and wide.anchor_key is not distinct from narrow.anchor_key
                    and wide.placement is not distinct from narrow.placement
            end
    )

select 'the row "' || label || '" ' || fault || '.' as message
from malformed
where fault is not null
union
select
    'the rows "'
    || least(label, other_label)
    || '" and "'
    || greatest(label, other_label)
    || '" contradict each other. Remove one, or give them different dates.'
from clashes
