-- One row per override in force: the slots in which it put, raised, lowered or removed a product.
with
    changes as (select * from {{ ref("int_recs__override_changes") }}),

    rules as (select * from {{ ref("int_recs__run_rules") }}),

    matches as (select * from {{ ref("int_recs__rule_products") }} where not is_anchor),

    -- What is allowed only is judged by the products that it does not name.
    covered as (
        select changes.*, matches.rule_key
        from changes
        inner join matches on changes.product_key = matches.product_key
        semi join rules on matches.rule_key = rules.rule_key and rules.action != 'only'
        union all
        select changes.*, fences.rule_key
        from changes
        inner join
            (
                select distinct run_key, rule_key, fence_key from rules where action = 'only'
            ) as fences
            on changes.run_key = fences.run_key
        anti join
            {{ ref("int_recs__fence_products") }} as members
            on fences.fence_key = members.fence_key
            and changes.product_key = members.product_key
        where changes.position is null
    ),

    triggered as (
        select covered.*, rules.action, rules.weight
        from covered
        inner join rules on covered.run_key = rules.run_key and covered.rule_key = rules.rule_key
        where rules.anchor_key is null
        union
        select covered.*, rules.action, rules.weight
        from covered
        inner join
            {{ ref("int_recs__requests") }} as requests
            on {{ recs_same_request("covered", "requests") }}
        inner join
            rules
            on covered.run_key = rules.run_key
            and covered.rule_key = rules.rule_key
            and requests.cue_key = rules.anchor_key
        where requests.role = 'anchor'
    ),

    lists as (
        select
            triggered.rule_key,
            runs.placement,
            triggered.stride,
            bool_or(triggered.is_pinned) as is_pinned,
            bool_or(triggered.is_shortened and runs.is_filled) as is_shortened,
            count(*) filter (
                where
                    case
                        when triggered.action = 'pin'
                        then is_pinned and position is distinct from unruled_position
                        when triggered.weight > 1
                        then not is_pinned and coalesce(position < unruled_position, position > 0)
                        when triggered.weight < 1
                        then coalesce(position > unruled_position, position is null)
                        else triggered.action != 'boost' and position is null
                    end
            ) as slot_count
        from triggered
        inner join {{ ref("int_recs__runs") }} as runs on triggered.run_key = runs.run_key
        group by triggered.rule_key, runs.placement, triggered.request_key, triggered.stride
    )

select
    rule_key,
    cast(sum(slot_count * stride) as bigint) as slot_count,
    cast(sum(sign(slot_count) * stride) as bigint) as list_count,
    cast(
        sum(case when is_shortened then sign(slot_count) * stride else 0 end) as bigint
    ) as short_list_count,
    {{ recs_list_of("case when slot_count > 0 then placement end") }} as placements,
    bool_or(is_pinned) as is_pinned
from lists
group by rule_key
