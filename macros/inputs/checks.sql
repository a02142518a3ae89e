{% macro recs_is_reading() %}
    {% do return(execute and flags.WHICH not in ("compile", "generate")) %}
{% endmacro %}

{#- Stops the run with a message about an input. Further arguments fill its `{}`. -#}
{% macro recs_stop(input, message) %}
    {% do exceptions.raise_compiler_error(
        "recs_" ~ input ~ ": " ~ (message.format(*varargs) if varargs else message)
    ) %}
{% endmacro %}

{#- Stops the run if a query, whose one column is a message, finds anything. Shows up to ten. -#}
{% macro recs_stop_if_any(input, messages_sql) %}
    {% if recs_is_reading() %}
        {% set rows = run_query(
            "select * from ({}) as faults order by 1 limit 10".format(messages_sql)
        ).rows %}
        {% if rows %} {% do recs_stop(input, rows | map("first") | join("\n")) %} {% endif %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

{#- A query with no rows, that stops the run if `faults` has any. Their one column is `fault`. -#}
{% macro recs_refuse(faults) -%}
    select fault
    from (select {{ recs_list_of("fault", "\n") }} as fault from {{ faults }}) as found
    where case when fault is not null then {{ recs_fail("fault") }} else false end
{%- endmacro %}

{#- The day that overrides and staleness are judged on: recs_today, else today in UTC. -#}
{% macro recs_today() -%}
    cast({{ recs_literal(var("recs_today") or run_started_at.date()) }} as date)
{%- endmacro %}

{% macro recs_check_staleness() %}
    {% set limit = var("recs_max_staleness_days") %}
    {% for input in ["order_lines", "events"] if limit is number %}
        {% set age = recs_days_between("last_date", recs_today()) %}
        {% set faults %}
            select 'its latest row is of ' || last_date || ', ' || {{ age }} || ' days ago, and recs_max_staleness_days is {{ limit }}. Refresh the input.'
            from {{ this }} where input = '{{ input }}' and {{ age }} > {{ limit }}
        {% endset %}
        {% do recs_stop_if_any(input, faults) %}
    {% endfor %}
    {% do return("") %}
{% endmacro %}

{% macro recs_check_product_count() %}
    {% if not recs_is_reading() or flags.EMPTY %} {% do return("") %} {% endif %}
    {% set count = run_query("select count(*) from " ~ this).rows[0][0] %}
    {% if count > var("recs_max_products") %}
        {% do recs_stop(
            "max_products",
            "the limit is {}, and the inputs hold {} products. Check that product_id is the right column, or raise it.",
            var("recs_max_products"),
            count,
        ) %}
    {% elif count == 0 %}
        {% do recs_stop(
            "order_lines" if var("recs_order_lines") else "events",
            "no row names a product: each id is blank, a fee or excluded. Check recs_columns and recs_excluded_products.",
        ) %}
    {% endif %}
    {% do return("") %}
{% endmacro %}
