{#- How a number looks under each decimal mark. `1,234` and `1.234` fit both. -#}
{% macro recs_number_pattern(mark) %}
    {% do return(
        {
            ".": "^([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\\.[0-9]+)?$",
            ",": "^([0-9]+|[1-9][0-9]{0,2}(\\.[0-9]{3})+)(,[0-9]+)?$",
        }[mark]
    ) %}
{% endmacro %}

{#- The digits, points and commas of a number, without its sign, currency, unit or spaces. -#}
{% macro recs_number_digits(text) -%}
    {% set plain = (
        "translate("
        ~ text
        ~ ", "
        ~ recs_literal("０１２３４５６７８９．，'’ \u00a0\u202f\u2009")
        ~ ", '0123456789.,')"
    ) %}
    regexp_extract(
        {{ plain }},
        {{
            recs_literal(
                "^(?:[^0-9#]*[^0-9#.,]|[^0-9#]*\\p{L}\\.)?([0-9](?:[0-9.,]*[0-9])?)[^0-9]*$"
            )
        }},
        1
    )
{%- endmacro %}

{#- An input's decimal mark: the setting, else the one that its numbers show, else none. -#}
{% macro recs_decimal_mark(cells) %}
    {% if not cells or var("recs_decimal_mark") %}
        {% do return(var("recs_decimal_mark") or none) %}
    {% endif %}
    {% for is_sample in [true, false] %}
        {% set readings_sql %}
            select distinct
                case when {{ recs_matches("digits", recs_number_pattern(".")) }} then '.' else '' end
                || case when {{ recs_matches("digits", recs_number_pattern(",")) }} then ',' else '' end
            from (
                select {{ recs_number_digits("cell") }} as digits
                from (select distinct cell from ({{ recs_cell_values(cells, is_sample) }}) as cells) as spellings
            ) as numbers
            where digits like '%.%' or digits like '%,%'
        {% endset %}
        {% set readings = run_query(readings_sql).rows | map("first") | list %}
        {% set marks = readings | select("in", [".", ","]) | list %}
        {% if marks | length == 1 %} {% do return(marks[0]) %}
        {#- Spreadsheets and JSON hand over their numbers with a point. -#}
        {% elif cells[0].source.format in ("xlsx", "json") %} {% do return(".") %}
        {% elif marks or ".," not in readings %} {% do return(none) %}
        {% endif %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}

{#- Null for NaN and infinity. NaN sorts above all on both engines, and `number` is read once. -#}
{% macro recs_finite(number) -%}
    nullif(nullif(least({{ number }}, 1e300), 1e300), cast('-inf' as double))
{%- endmacro %}

{#- Only a number that fits both marks depends on `mark`, and without one it stops the run. -#}
{% macro recs_text_to_number(input, text, mark) -%}
    {% set readings = {
        ".": "cast(replace(digits, ',', '') as double)",
        ",": "cast(replace(replace(digits, '.', ''), ',', '.') as double)",
    } %}
    {% set size %}
        case
            {% if not mark %}
                when {{ recs_matches("digits", "^[1-9][0-9]{0,2}[.,][0-9]{3}$") }}
                then {{ recs_fail(
                    recs_literal("recs_" ~ input ~ ": the number ") ~ " || digits || "
                    ~ recs_literal(" may have a decimal mark or a thousands separator. Set recs_decimal_mark to '.' or ','.")
                ) }}
            {% endif %}
            {% for each in ([",", "."] if mark == "," else [".", ","]) %}
                when {{ recs_matches("digits", recs_number_pattern(each)) }} then {{ readings[each] }}
            {% endfor %}
        end
    {% endset %}
    {% set quick %}
        {% if mark == "." %} try_cast({{ text }} as double)
        {% else %}
            case when not {{ recs_matches(text, "\\.[0-9]{3}([^0-9eE]|$)" if mark else "[.,][0-9]{3}([^0-9eE]|$)") }}
            then try_cast(replace({{ text }}, ',', '.') as double) end
        {% endif %}
    {% endset %}
    coalesce(
        {{ quick }},
        case
            when {{ text }} is not null
            then
                case
                    when {{ recs_matches(text, "^[^0-9]*[-−–(]|[0-9] ?[-−]\\s*$") }} then -1 else 1
                end
                * {{ recs_let("digits", recs_number_digits(text), size) }}
        end
    )
{%- endmacro %}
