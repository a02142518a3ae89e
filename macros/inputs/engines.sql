{#- What DuckDB and Spark spell differently in reading inputs. The default is DuckDB's spelling. -#}
{#- `body`, with `name` standing for `value`, which is worked out once and only where needed. -#}
{% macro recs_let(name, value, body) -%}
    {{ adapter.dispatch("recs_let", "recs")(name, value, body) }}
{%- endmacro %}
{% macro default__recs_let(name, value, body) -%}
    list_transform([{{ value }}], lambda {{ name }}:{{ body }})[1]
{%- endmacro %}
{% macro spark__recs_let(name, value, body) -%}
    transform(array({{ value }}), {{ name }} -> {{ body }})[0]
{%- endmacro %}

{#- Whether a Python string `pattern` matches anywhere in the text. -#}
{% macro recs_matches(text, pattern) -%}
    {{ adapter.dispatch("recs_matches", "recs")() }} ({{ text }}, {{ recs_literal(pattern) }})
{%- endmacro %}
{% macro default__recs_matches() -%} regexp_matches {%- endmacro %}
{% macro spark__recs_matches() -%} regexp_like {%- endmacro %}

{#- A letter and its accent as one character. Spark has no function for it. -#}
{% macro recs_compose_accents(text) -%}
    {{ adapter.dispatch("recs_compose_accents", "recs")(text) }}
{%- endmacro %}
{% macro default__recs_compose_accents(text) -%} nfc_normalize({{ text }}) {%- endmacro %}
{% macro spark__recs_compose_accents(text) -%} {{ text }} {%- endmacro %}

{#- The UTC timestamp so many microseconds after 1970 began. -#}
{% macro recs_from_microseconds(number) -%}
    {{ adapter.dispatch("recs_from_microseconds", "recs")(number) }}
{%- endmacro %}
{% macro default__recs_from_microseconds(number) -%}
    make_timestamp(cast({{ number }} as bigint))
{%- endmacro %}
{% macro spark__recs_from_microseconds(number) -%}
    timestamp_micros(cast({{ number }} as bigint))
{%- endmacro %}

{#- The elements of an array for which `condition` holds of `element`. -#}
{% macro recs_filter(array, condition) -%}
    {{ adapter.dispatch("recs_filter", "recs")(array, condition) }}
{%- endmacro %}
{% macro default__recs_filter(array, condition) -%}
    list_filter({{ array }}, lambda element:{{ condition }})
{%- endmacro %}
{% macro spark__recs_filter(array, condition) -%}
    filter({{ array }}, element -> {{ condition }})
{%- endmacro %}

{#- An array's first element, or null. -#}
{% macro recs_first(array) -%} {{ adapter.dispatch("recs_first", "recs")(array) }} {%- endmacro %}
{% macro default__recs_first(array) -%} ({{ array }})[1] {%- endmacro %}
{% macro spark__recs_first(array) -%} get({{ array }}, 0) {%- endmacro %}

{#- An aggregate: the distinct values in order, with a separator between. -#}
{% macro recs_list_of(text, separator=", ") -%}
    {{ adapter.dispatch("recs_list_of", "recs")(text, recs_literal(separator)) }}
{%- endmacro %}
{% macro default__recs_list_of(text, separator) -%}
    string_agg(distinct {{ text }}, {{ separator }} order by {{ text }})
{%- endmacro %}
{% macro spark__recs_list_of(text, separator) -%}
    nullif(array_join(array_sort(collect_set({{ text }})), {{ separator }}), '')
{%- endmacro %}
