{#- Post-hooks that hold the small inputs to their rules. Each reads the model that it follows. -#}
{% macro recs_check_words(input, column, words) %}
    {% set faults %}
        select distinct '{{ column }} is "' || coalesce({{ column }}, '') || '", but must be one of {{ words | join(", ") }}.'
        from {{ this }} where coalesce({{ column }}, '') not in ({{ recs_literals(words) }})
    {% endset %}
    {% if var("recs_" ~ input) %} {% do recs_stop_if_any(input, faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_assignments() %}
    {% set faults %}
        select 'customer ' || customer_id || ' is in both control and treatment. Keep one row for each customer.'
        from {{ this }} group by customer_id having count(*) > 1
    {% endset %}
    {% if var("recs_assignments") %} {% do recs_stop_if_any("assignments", faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_challengers() %}
    {% set our_models = [] %}
    {% for protocol in ["basket", "session"] %}
        {% do our_models.extend(recs_recommenders()[protocol] | map("first")) %}
    {% endfor %}
    {% set faults %}
        select distinct 'the model name "' || model || '" is taken by one of ours. Rename it.'
        from {{ this }} where lower(model) in ({{ recs_literals(our_models) }})
        union all
        -- Such a model would be scored on its filling alone, and seem merely poor.
        select 'no row of the model "' || {{ recs_trim("model") }} || '" pairs two known products, such as '
            || min(anchor_id || ' and ' || product_id) || '. Use the ids of recs__evaluation_cases.'
        from {{ ref("stg_recs__challengers") }}
        where set_aside_reason is null and {{ recs_trim("model") }} not in (select model from {{ this }})
        group by {{ recs_trim("model") }}
    {% endset %}
    {% if var("recs_challengers") %} {% do recs_stop_if_any("challengers", faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_overrides() %}
    {% set placements = ["basket", "bought_together", "product_page", "email", "reorder"] %}
    {% set faults %}
        with overrides as (
            select
                *,
                coalesce(position, 1) as slot,
                case
                    when placement = 'product_page' then {{ var("recs_product_page_length") }}
                    when placement is not null then {{ var("recs_list_length") }}
                    else greatest({{ var("recs_list_length") }}, {{ var("recs_product_page_length") }})
                end as slot_count
            from {{ this }}
        ),

        malformed as (
            select
                label,
                case
                    when action is null or action not in ('pin', 'block', 'boost') then 'needs an action of pin, block or boost'
                    when {{ recs_is_missing_id("product_id") }} then 'needs a product_id'
                    when placement not in ({{ recs_literals(placements) }}) then 'needs a placement of {{ placements | join(", ") }}, or none'
                    when starts_on > ends_on then 'ends before it starts'
                    when action = 'pin' and (slot <> floor(slot) or slot not between 1 and slot_count) then 'needs a position from 1 to ' || slot_count
                    when action = 'pin' and product_key = anchor_key then 'pins a product to its own list'
                    when action = 'boost' and coalesce(weight, 0) <= 0 then 'needs a weight above 0'
                end as fault
            from overrides
        ),

        -- Rules that have ended can no longer clash; those to come are caught before their day.
        live as (
            select * from overrides
            where coalesce(set_aside_reason, '') <> 'unknown product' and coalesce(ends_on >= {{ recs_today() }}, true)
        ),

        pairs as (
            select one.label, other.label as other_label,
                one.anchor_key is not distinct from other.anchor_key and one.placement is not distinct from other.placement as is_same_scope,
                one.action, other.action as other_action,
                one.product_key = other.product_key as is_same_product,
                one.slot = other.slot as is_same_slot,
                one.weight = other.weight as is_same_weight,
                coalesce(other.anchor_key, one.anchor_key) is not distinct from one.anchor_key
                and coalesce(other.placement, one.placement) is not distinct from one.placement as is_covered
            from live as one
            inner join live as other
                on one.action <> 'block'
                and (one.product_key = other.product_key or (one.action = 'pin' and other.action = 'pin' and one.slot = other.slot))
                and coalesce(one.anchor_key = other.anchor_key, true)
                and coalesce(one.placement = other.placement, true)
                and coalesce(one.starts_on <= other.ends_on, true)
                and coalesce(other.starts_on <= one.ends_on, true)
        )

        select 'the row "' || label || '" ' || fault || '.' from malformed where fault is not null
        union all
        select distinct 'the rows "' || least(label, other_label) || '" and "' || greatest(label, other_label) || '" contradict each other. Remove one, or give them different dates.'
        from pairs
        where
            -- A narrower block is an exception to a wider pin or boost, and no contradiction.
            (other_action = 'block' and is_covered)
            or (action = 'pin' and other_action = 'pin' and is_same_product <> is_same_slot)
            or (action = 'boost' and other_action = 'boost' and is_same_scope and not is_same_weight)
    {% endset %}
    {% if var("recs_overrides") %} {% do recs_stop_if_any("overrides", faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}
