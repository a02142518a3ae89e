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

{#-
The post-hook of a staged input. It stops on a broken file, on an input with no usable row, and
when more than `tolerance` of the rows hold an unreadable cell: a few are slips, many a wrong format.
-#}
{% macro recs_check_input(input, tolerance=0.05) %}
    {#- While parsing, this tells dbt which models the hook may read. -#}
    {% if not execute %} {% do recs_sources(input) %} {% endif %}
    {% set location = var("recs_" ~ input) %}
    {% if not recs_is_reading() or not location or flags.EMPTY %} {% do return("") %} {% endif %}
    {% do recs_check_csv_rows(input) %}
    {% set outcomes_sql %}
        select set_aside_reason, unreadable_column, min(unreadable_value), count(*)
        from {{ this }}
        group by 1, 2
        order by 4 desc, 1, 2
    {% endset %}
    {% set outcomes = run_query(outcomes_sql).rows %}
    {% set total = outcomes | map("last") | sum | int %}
    {% for reason, column, example, count in outcomes if column and count > total * tolerance %}
        {#- A row of units or totals lacks its ids too, and says nothing about the format. -#}
        {% if reason in (none, "no " ~ column) %}
            {% set remedy = (
                "For dates, " ~ recs_date_remedy()
                if column.endswith(("_at", "_on"))
                else "Mend them, or name another column in recs_columns."
            ) %}
            {% do recs_stop(
                input,
                "{} cannot be read in {} of {} rows, such as '{}'. {}",
                column,
                count,
                total,
                example,
                remedy,
            ) %}
        {% endif %}
    {% endfor %}

    {#- Having no overrides or open carts today is an ordinary state of affairs. -#}
    {% if input == "overrides" or (input == "carts" and not outcomes) or none in outcomes | map(
        "first"
    ) | list %}
        {% do return("") %}
    {% elif outcomes %}
        {% do recs_stop(
            input,
            "{} has no usable rows: {} of {} are set aside as '{}'. Check {}.",
            location,
            outcomes[0][3],
            total,
            outcomes[0][0],
            "recs_ga4_product_key" if recs_is_ga4(input) else "recs_columns",
        ) %}
    {% endif %}
    {% do recs_stop(
        input,
        "{} has no rows. Columns found: {}.",
        location,
        recs_shown_headers(recs_sources(input)[0]),
    ) %}
{% endmacro %}

{#- A spreadsheet saves a long number as 4.50012E+12, which makes one id of many. -#}
{% macro recs_check_whole_ids(input, columns) %}
    {% set faults %}
        {% for column in columns %}
            select '{{ column }} ' || min({{ column }}) || ' has been rounded by a spreadsheet. Export it again, with that column as text.'
            from {{ this }}
            where {{ column }} like '%E+1_' and {{ recs_matches(column, "^[0-9][.,][0-9]{1,5}E") }}
            having count(*) > 0
            {{ "union all" if not loop.last }}
        {% endfor %}
    {% endset %}
    {% if var("recs_" ~ input) %} {% do recs_stop_if_any(input, faults) %} {% endif %}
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
