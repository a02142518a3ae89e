{#- Stops the run with a message about an input. -#}
{% macro recs_stop(input, message) %}
    {% do exceptions.raise_compiler_error("recs_" ~ input ~ ": " ~ message) %}
{% endmacro %}

{#- Stops the run if a query, whose one column is a message, finds anything. Shows up to five. -#}
{% macro recs_stop_if_any(input, messages_sql) %}
    {% if recs_is_reading() %}
        {% set messages = (
            run_query(
                "select * from (" ~ messages_sql ~ ") as faults order by 1 limit 5"
            ).rows
            | map("first")
            | list
        ) %}
        {% if messages %} {% do recs_stop(input, messages | join("\n")) %} {% endif %}
    {% endif %}
{% endmacro %}

{#-
The post-hook of a staged input. It stops on a broken file, on an input with no usable row, and
when more than `tolerance` of the rows hold an unreadable cell: a few are slips, many a wrong format.
-#}
{% macro recs_check_input(input, tolerance=0.05) %}
    {#- While parsing, this tells dbt which models the hook may read. -#}
    {% if not execute %} {% do recs_sources(input) %} {% endif %}
    {% if not recs_is_reading() or not var("recs_" ~ input) or flags.EMPTY %}
        {% do return("") %}
    {% endif %}
    {% do recs_check_csv_rows(input) %}
    {% set outcomes = run_query(
        "select set_aside_reason, unreadable_column, min(unreadable_value), count(*) from "
        ~ this
        ~ " group by 1, 2 order by 4 desc, 1, 2"
    ).rows %}
    {% set row_count = outcomes | map("last") | sum %}
    {% for reason, column, example, count in outcomes if column and reason in (none, "no " ~ column) and count > row_count | float * tolerance %}
        {% set remedy = (
            "For dates, " ~ recs_date_remedy()
            if column.endswith(("_at", "_on"))
            else "Mend them, or name another column in recs_columns."
        ) %}
        {% do recs_stop(
            input,
            column
            ~ " cannot be read in "
            ~ count
            ~ " of "
            ~ row_count
            ~ " rows, such as '"
            ~ example
            ~ "'. "
            ~ remedy,
        ) %}
    {% endfor %}

    {#- Having no overrides today is an ordinary state of affairs. -#}
    {% if input != "overrides" and none not in outcomes | map("first") | list %}
        {% set location = var("recs_" ~ input) %}
        {% if outcomes %}
            {% do recs_stop(
                input,
                location
                ~ " has no usable rows: "
                ~ outcomes[0][3]
                ~ " of "
                ~ row_count
                ~ " are set aside as '"
                ~ outcomes[0][0]
                ~ "'. Check recs_columns.",
            ) %}
        {% endif %}
        {% do recs_stop(
            input,
            location ~ " has no rows. Columns found: " ~ recs_sources(input)[0].headers
            | join(", ") ~ ".",
        ) %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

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
    {% set faults %}
        select 'the inputs hold ' || count(*) || ' products, and recs_max_products is {{ var("recs_max_products") }}. Check that product_id is the right column, or raise the limit.'
        from {{ this }} having count(*) > {{ var("recs_max_products") }}
    {% endset %}
    {% do recs_stop_if_any("max_products", faults) %}
    {% do return("") %}
{% endmacro %}
