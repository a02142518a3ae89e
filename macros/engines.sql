{#- What DuckDB and Spark spell differently. The default is DuckDB's spelling. -#}
{#- A setting or other outside text as a SQL string that stays text. -#}
{% macro recs_literal(text) -%}
    {{ adapter.dispatch("recs_literal", "recs")(text | string) }}
{%- endmacro %}
{% macro default__recs_literal(text) -%} {{ "'" ~ text.replace("'", "''") ~ "'" }} {%- endmacro %}
{% macro spark__recs_literal(text) -%}
    {{ "'" ~ text.replace("\\", "\\\\").replace("'", "\\'") ~ "'" }}
{%- endmacro %}

{#- One row for each element of an array; goes in a select list. -#}
{% macro recs_unnest(array) -%} {{ adapter.dispatch("recs_unnest", "recs")(array) }} {%- endmacro %}
{% macro default__recs_unnest(array) -%} unnest({{ array }}) {%- endmacro %}
{% macro spark__recs_unnest(array) -%} explode({{ array }}) {%- endmacro %}

{#- The whole numbers from `first` to `last`, as an array. Needs first <= last. -#}
{% macro recs_sequence(first, last) -%}
    {{ adapter.dispatch("recs_sequence", "recs")(first, last) }}
{%- endmacro %}
{% macro default__recs_sequence(first, last) -%}
    generate_series({{ first }}, {{ last }})
{%- endmacro %}
{% macro spark__recs_sequence(first, last) -%} sequence({{ first }}, {{ last }}) {%- endmacro %}

{#- A whole number below 2^32 that is the same on both engines and in every run. -#}
{% macro recs_stable_hash(text) -%}
    {{ adapter.dispatch("recs_stable_hash", "recs")(text) }}
{%- endmacro %}
{% macro default__recs_stable_hash(text) -%}
    cast('0x' || substr(md5({{ text }}), 1, 8) as bigint)
{%- endmacro %}
{% macro spark__recs_stable_hash(text) -%}
    cast(conv(substr(md5({{ text }}), 1, 8), 16, 10) as bigint)
{%- endmacro %}

{#- A fast 64-bit stand-in for text in joins. It differs by engine, so never order by it. -#}
{% macro recs_join_key(text) -%}
    {{ adapter.dispatch("recs_join_key", "recs")(text) }}
{%- endmacro %}
{% macro default__recs_join_key(text) -%} cast(hash({{ text }}) >> 1 as bigint) {%- endmacro %}
{% macro spark__recs_join_key(text) -%} xxhash64({{ text }}) {%- endmacro %}

{#- Stops the query with a message. -#}
{% macro recs_fail(message) -%} {{ adapter.dispatch("recs_fail", "recs")(message) }} {%- endmacro %}
{% macro default__recs_fail(message) -%} error({{ message }}) {%- endmacro %}
{% macro spark__recs_fail(message) -%} raise_error({{ message }}) {%- endmacro %}

{#- Calendar days from one date or timestamp to another. -#}
{% macro recs_days_between(earlier, later) -%}
    {{ adapter.dispatch("recs_days_between", "recs")(earlier, later) }}
{%- endmacro %}
{% macro default__recs_days_between(earlier, later) -%}
    (cast({{ later }} as date) - cast({{ earlier }} as date))
{%- endmacro %}
{% macro spark__recs_days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}

{#- Replaces every match of a Python string `pattern`; `$1` in `replacement` is its first group. -#}
{% macro recs_replace_all(text, pattern, replacement) -%}
    {{ adapter.dispatch("recs_replace_all", "recs")(text, pattern, replacement) }}
{%- endmacro %}
{% macro default__recs_replace_all(text, pattern, replacement) -%}
    regexp_replace(
        {{ text }},
        {{ recs.recs_literal(pattern) }},
        {{ recs.recs_literal(replacement.replace("$", "\\")) }},
        'g'
    )
{%- endmacro %}
{% macro spark__recs_replace_all(text, pattern, replacement) -%}
    regexp_replace(
        {{ text }}, {{ recs.recs_literal(pattern) }}, {{ recs.recs_literal(replacement) }}
    )
{%- endmacro %}

{#- The number of elements in an array. -#}
{% macro recs_array_length(array) -%}
    {{ adapter.dispatch("recs_array_length", "recs")(array) }}
{%- endmacro %}
{% macro default__recs_array_length(array) -%} len({{ array }}) {%- endmacro %}
{% macro spark__recs_array_length(array) -%} array_size({{ array }}) {%- endmacro %}

{#- Two columns for each element of an array: a number that rises with its place, and itself. -#}
{% macro recs_unnest_in_order(array, place, value) -%}
    {{ adapter.dispatch("recs_unnest_in_order", "recs")(array, place, value) }}
{%- endmacro %}
{% macro default__recs_unnest_in_order(array, place, value) -%}
    generate_subscripts({{ array }}, 1) as {{ place }}, unnest({{ array }}) as {{ value }}
{%- endmacro %}
{% macro spark__recs_unnest_in_order(array, place, value) -%}
    posexplode({{ array }}) as ({{ place }}, {{ value }})
{%- endmacro %}

{#-
    A sum of floats that the order of the rows cannot change, so that a rerun gives the same bytes.
    It is exact to 2^-bits, for sums below 2^(127 - bits). Spark has no such whole numbers.
-#}
{% macro recs_exact_sum(value, bits=56, over="") -%}
    {{ adapter.dispatch("recs_exact_sum", "recs")(value, "power(2e0, " ~ bits ~ ")", over) }}
{%- endmacro %}
{% macro default__recs_exact_sum(value, unit, over) -%}
    (cast(sum(try_cast(({{ value }}) * {{ unit }} as hugeint)) {{ over }} as double) / {{ unit }})
{%- endmacro %}
{% macro spark__recs_exact_sum(value, unit, over) -%} sum({{ value }}) {{ over }} {%- endmacro %}

{% macro recs_exact_mean(value) -%}
    ({{ recs_exact_sum(value) }} / nullif(count({{ value }}), 0))
{%- endmacro %}
