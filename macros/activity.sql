{#- True when sessions' purchase events stand in for orders. -#}
{% macro recs_orders_are_sessions() %}
    {% do return(var("recs_events") != "" and var("recs_order_lines") == "") %}
{% endmacro %}

{% macro recs_customer_key(customer_id) -%}
    {{ recs.recs_join_key("'customer|' || " ~ customer_id) }}
{%- endmacro %}

{#- Whether a window learns from a group. -#}
{% macro recs_is_in_window(group, window) -%}
    {{ group }}.signal = {{ window }}.signal
    and {{ group }}.started_on > {{ window }}.starts_after
    and {{ group }}.ended_on <= {{ window }}.ends_on
    and not ({{ group }}.is_random_holdout and {{ window }}.is_random)
{%- endmacro %}
