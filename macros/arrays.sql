{#- Work on arrays, which DuckDB and Spark spell differently. The default is DuckDB's spelling. -#}
{% macro recs_array(elements) -%}
    {{ adapter.dispatch("recs_array", "recs")(elements) }}
{%- endmacro %}
{% macro default__recs_array(elements) -%} list_value({{ elements }}) {%- endmacro %}
{% macro spark__recs_array(elements) -%} array({{ elements }}) {%- endmacro %}

{#- Places count from 1. -#}
{% macro recs_element(array, place) -%}
    {{ adapter.dispatch("recs_element", "recs")(array, place) }}
{%- endmacro %}
{% macro default__recs_element(array, place) -%}
    list_extract({{ array }}, {{ place }})
{%- endmacro %}
{% macro spark__recs_element(array, place) -%} element_at({{ array }}, {{ place }}) {%- endmacro %}

{#- Whether an array holds any, or all, of the elements of `others`. -#}
{% macro recs_has_any(array, others) -%}
    {{ adapter.dispatch("recs_has_any", "recs")() }} ({{ array }}, {{ others }})
{%- endmacro %}
{% macro default__recs_has_any() -%} list_has_any {%- endmacro %}
{% macro spark__recs_has_any() -%} arrays_overlap {%- endmacro %}

{% macro recs_has_all(array, others) -%}
    {{ adapter.dispatch("recs_has_all", "recs")(array, others) }}
{%- endmacro %}
{% macro default__recs_has_all(array, others) -%}
    list_has_all({{ array }}, {{ others }})
{%- endmacro %}
{% macro spark__recs_has_all(array, others) -%}
    array_size(array_except({{ others }}, {{ array }})) = 0
{%- endmacro %}

{#- An aggregate: its rows' arrays, end to end. -#}
{% macro recs_array_concat_in_order(array, place) -%}
    {{ adapter.dispatch("recs_array_concat_in_order", "recs")(array, place) }}
{%- endmacro %}
{% macro default__recs_array_concat_in_order(array, place) -%}
    flatten(array_agg({{ array }} order by {{ place }}))
{%- endmacro %}
{% macro spark__recs_array_concat_in_order(array, place) -%}
    flatten(sort_array(array_agg(named_struct('place', {{ place }}, 'cells', {{ array }}))).cells)
{%- endmacro %}

{#- `expression` for each element, which it knows as `name`. -#}
{% macro recs_transform(array, name, expression) -%}
    {{ adapter.dispatch("recs_transform", "recs")(array, name, expression) }}
{%- endmacro %}
{% macro default__recs_transform(array, name, expression) -%}
    list_transform({{ array }}, lambda {{ name }}:{{ expression }})
{%- endmacro %}
{% macro spark__recs_transform(array, name, expression) -%}
    transform({{ array }}, {{ name }} -> {{ expression }})
{%- endmacro %}

{#- `start`, replaced by `expression` once for each element. `names` are those of the two. -#}
{% macro recs_fold(array, start, names, expression) -%}
    {{ adapter.dispatch("recs_fold", "recs")(array, start, names, expression) }}
{%- endmacro %}
{% macro default__recs_fold(array, start, names, expression) -%}
    list_reduce({{ array }}, lambda {{ names }}:{{ expression }}, {{ start }})
{%- endmacro %}
{% macro spark__recs_fold(array, start, names, expression) -%}
    aggregate({{ array }}, {{ start }}, ({{ names }}) -> {{ expression }})
{%- endmacro %}
