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
        select 'customers who are in both control and treatment: ' || count(*) || '. Keep one row for each customer.'
        from (select customer_id from {{ this }} group by customer_id having count(*) > 1) as torn
        having count(*) > 0
    {% endset %}
    {% if var("recs_assignments") %} {% do recs_stop_if_any("assignments", faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_carts() %}
    {% set faults %}
        -- Every cart would get the bestsellers, and nothing would seem wrong. A few rows may be chance.
        select 'no row names a known product, such as ' || min(given_id) || '. Use the ids of recs__products.'
        from {{ this }} having count(*) >= 10 and count(product_key) = 0
    {% endset %}
    {% if var("recs_carts") %} {% do recs_stop_if_any("carts", faults) %} {% endif %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_challengers() %}
    {% set our_models = recs_recommenders() | map(attribute="model") | list %}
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
