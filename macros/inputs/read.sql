{% macro recs_vocabulary() %} {% do return(fromyaml(recs.recs_vocabulary_text())) %} {% endmacro %}

{#- Every model's stamp needs these, so they must not cost a parse. The demo has the first five. -#}
{% macro recs_input_names() %}
    {% do return(modules.re.findall("\n  (\\w+):\n", recs.recs_vocabulary_text())) %}
{% endmacro %}

{#- True when the project runs alone and no input is set. -#}
{% macro recs_is_demo() %}
    {% for input in recs_input_names() if var("recs_" ~ input) %}
        {% do return(false) %}
    {% endfor %}
    {% do return(project_name == "recs") %}
{% endmacro %}

{#- Where an input's rows are; empty when it is not set. -#}
{% macro recs_location(input) %}
    {% if recs_is_demo() and input in recs_input_names()[:5] %}
        {% do return(ref("demo_recs__" ~ input) | string) %}
    {% endif %}
    {% do return((var("recs_" ~ input) or "") | string | trim) %}
{% endmacro %}

{#-
    An input under our column names and types, with no rows when it is not set. Beside its columns are
    file_number, set_aside_reason, and unreadable_column and unreadable_value for the first cell that
    would not cast. On DuckDB the loader has done the work.
-#}
{% macro recs_given(input) -%} {{ adapter.dispatch("recs_given", "recs")(input) }} {%- endmacro %}
{% macro default__recs_given(input) -%}
    {%- set inputs = ref("stg_recs__inputs") -%}
    select *
    from {{ api.Relation.create(inputs.database, inputs.schema, "stg_recs__given_" ~ input) }}
{%- endmacro %}

{#- The same, with a reason to set aside any row that lacks something required. -#}
{% macro recs_read(input, rows=none) %}
    {{ config(materialized="view" if target.type == "duckdb" else "table") }}
    {% set layout = recs_vocabulary().inputs[input] %}
    select
        {{ layout.columns | join(", ") }},
        file_number,
        unreadable_column,
        unreadable_value,
        case
            when set_aside_reason is not null
            then set_aside_reason
            {% for name in layout.required %}
                when {{ name }} is null then 'no {{ name }}'
            {% endfor %}
        end as set_aside_reason
    from ({{ rows or recs_given(input) }}) as given
{% endmacro %}

{#- What tells apart the orders that share an id. -#}
{% macro recs_moment_key(line) -%}
    {{
        recs_join_key(
            "{0}.order_id, coalesce({0}.customer_id, ''), coalesce({0}.store_id, ''), {0}.ordered_at".format(
                line
            )
        )
    }}
{%- endmacro %}

{#- An input's row of int_recs__input_spans, or a row of nulls. -#}
{% macro recs_span_of(input) -%}
    select
        min(starts_at) as starts_at,
        min(ends_before) as ends_before,
        bool_or(has_prices) as has_prices
    from {{ ref("int_recs__input_spans") }}
    where input = '{{ input }}'
{%- endmacro %}
