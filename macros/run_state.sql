{#- False in a run that publishes lists without evaluating, which then learns one window only. -#}
{% macro recs_is_evaluating() -%}
    {{- "model.recs.int_recs__cases" in selected_resources or "model.recs.recs__recommendations" not in selected_resources -}}
{%- endmacro %}

{#- True when sessions' purchase events stand in for orders. -#}
{% macro recs_orders_are_sessions() -%}
    {{- var("recs_events") != "" and var("recs_order_lines") == "" -}}
{%- endmacro %}

{#- A var that may be empty, as a typed value or null. -#}
{% macro recs_optional(name, type) -%}
    cast(nullif({{ recs_literal(var(name)) }}, '') as {{ type }})
{%- endmacro %}
