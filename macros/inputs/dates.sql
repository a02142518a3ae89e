{#- The start of a date whose day and month could be either way round. -#}
{% macro recs_day_month_pattern() %}
    {% do return("^ *([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.]") %}
{% endmacro %}

{#- `day` or `month`, whichever comes first in an input's dates; none when they need no choice. -#}
{% macro recs_date_order(input, cells) %}
    {% set format = var("recs_date_format") %}
    {% if not cells %} {% do return(none) %}
    {% elif format and "%" not in format %}
        {% do recs_stop(
            input,
            "recs_date_format is '{}', but must be a strptime format such as '%d/%m/%Y'.",
            format,
        ) %}
    {% elif format %}
        {% do return({"%d": "day", "%m": "month"}.get(format.replace("%-", "%")[:2])) %}
    {% endif %}
    {% set pattern = recs_day_month_pattern() %}
    {% if not run_query(
        "select 1 from ("
        ~ recs_cell_values(cells, true)
        ~ ") as cells where "
        ~ recs_matches("cell", pattern)
        ~ " limit 1"
    ).rows %}
        {% do return(none) %}
    {% endif %}

    {% set examples_sql %}
        select
            min(example) filter (where first_part > 12 and second_part <= 12),
            min(example) filter (where second_part > 12 and first_part <= 12),
            min(example) filter (where first_part <> second_part)
        from (
            select
                example,
                try_cast(regexp_extract(example, {{ recs_literal(pattern) }}, 1) as int) as first_part,
                try_cast(regexp_extract(example, {{ recs_literal(pattern) }}, 2) as int) as second_part
            from (
                select min(cell) as example from ({{ recs_cell_values(cells, false) }}) as cells group by left(cell, 8)
            ) as days
        ) as parts
    {% endset %}
    {% set day_first, month_first, either = run_query(examples_sql).rows[0] %}
    {% if day_first and month_first %}
        {% do recs_stop(
            input,
            "'{}' has the day first and '{}' the month. Mend the dates, or {}",
            day_first,
            month_first,
            recs_date_remedy(),
        ) %}
    {% elif either and not (day_first or month_first) %}
        {% do recs_stop(
            input,
            "every date, like '{}', could have the day or the month first. To say which, {}",
            either,
            recs_date_remedy(),
        ) %}
    {% endif %}
    {% do return("month" if month_first else "day") %}
{% endmacro %}

{% macro recs_date_remedy() %}
    {% do return("set recs_date_format, such as '%d/%m/%Y' or '%m/%d/%Y'.") %}
{% endmacro %}

{#- A number as a moment, told apart by size: a spreadsheet's serial day, yyyymmdd, or Unix time. -#}
{% macro recs_number_to_timestamp(number) -%}
    case
        when {{ number }} between 1e14 and 1e16
        then {{ recs_from_microseconds(number) }}
        when {{ number }} between 1e11 and 1e13
        then {{ recs_from_microseconds(number ~ " * 1e3") }}
        when {{ number }} between 1e8 and 1e10
        then {{ recs_from_microseconds(number ~ " * 1e6") }}
        when {{ number }} between 19000101 and 29991231
        then
            try_cast(
                {{
                    recs_replace_all(
                        "cast(cast(" ~ number ~ " as int) as string)",
                        "^(....)(..)(..)$",
                        "$1-$2-$3",
                    )
                }} as timestamp
            )
        when {{ number }} between 20000 and 80000
        then {{ recs_from_microseconds("round((" ~ number ~ " - 25569) * 864e2) * 1e6") }}
    end
{%- endmacro %}

{% macro recs_typed_to_timestamp(field, type) -%}
    {% if type == "timestamp with time zone" %} make_timestamp(epoch_us({{ field }}))
    {% elif type.startswith(("timestamp", "date")) %} cast({{ field }} as timestamp)
    {% else %} {{ recs_number_to_timestamp("cast(" ~ field ~ " as double)") }}
    {% endif %}
{%- endmacro %}

{#- Text as a UTC timestamp, or null. A time without an offset is taken as it stands. -#}
{% macro recs_text_to_timestamp(input, text, order) -%}
    coalesce(
        {{ adapter.dispatch("recs_parse_timestamp", "recs")(text, order) }},
        {{
            recs_let(
                "serial",
                "try_cast(replace(" ~ text ~ ", ',', '.') as double)",
                recs_number_to_timestamp("serial"),
            )
        }}
        {% if not order and not var("recs_date_format") %}
            ,
            case
                when {{ recs_matches(text, recs_day_month_pattern()) }}
                then
                    {{
                        recs_fail(
                            recs_literal("recs_" ~ input ~ ": the date ")
                            ~ " || "
                            ~ text
                            ~ " || "
                            ~ recs_literal(
                                " is not written like those above it. To read it, "
                                ~ recs_date_remedy()
                            )
                        )
                    }}
            end
        {% endif %}
    )
{%- endmacro %}

{% macro default__recs_parse_timestamp(text, order) -%}
    {% set day_formats = [] %}
    {#- %Y would read 24 as the year 24, so two-digit years are tried first. -#}
    {% for year in ["%y", "%Y"] %}
        {% for separator in ["/", ".", "-", ". "] if order %}
            {% do day_formats.append(
                (["%d", "%m", year] if order == "day" else ["%m", "%d", year])
                | join(separator)
            ) %}
        {% endfor %}
        {% for format in ["%d %b ", "%d-%b-", "%d %B ", "%b %d, ", "%B %d, ", "%b %d ", "%B %d "] %}
            {% do day_formats.append(format ~ year) %}
        {% endfor %}
    {% endfor %}
    {% set pattern = "(?i)^(.+?)(?:(?:T|,? +)([0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]+)?)?)\\p{Z}?([ap]m)? ?(?:Z|UTC|GMT)? ?(?:([+-])([0-9]{2}):?([0-9]{2})?)?)?$" %}
    {% set assembled %}
        case
            when regexp_matches(parts.day, '^[0-9]{4}[-/.]')
            then try_strptime(parts.day, ['%Y-%m-%d', '%Y/%m/%d', '%Y.%m.%d'])
            else try_strptime(parts.day, [{{ recs_literals(day_formats) }}])
        end
        + case when parts.clock = '' then interval 0 hour else try_cast(parts.clock as interval) end
        + to_hours(
            case when lower(parts.half) = 'pm' and parts.clock not like '12:%' then 12
            when lower(parts.half) = 'am' and parts.clock like '12:%' then -12 else 0 end
        )
        + to_minutes(
            case parts.sign when '+' then -1 else 1 end
            * (60 * cast('0' || parts.hours as int) + cast('0' || parts.minutes as int))
        )
    {% endset %}
    {% if var("recs_date_format") %}
        {{ recs_try_formats(text, [var("recs_date_format")]) }},
    {% endif %}
    {#- The plain cast is quickest, but drops an offset and misreads 01-02-24. -#}
    case
        when
            {{ text }} like '____-__-_____:__:__'
            or {{ recs_matches(text, "^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9:.]+Z?)?$") }}
        then try_cast({{ text }} as timestamp)
    end,
    {% if order %}
        {% set usual_formats = [] %}
        {% for clock in [" %H:%M", " %H:%M:%S", ""] %}
            {% do usual_formats.extend(
                ["%d/%m/%Y" ~ clock, "%d.%m.%Y" ~ clock]
                if order == "day"
                else ["%m/%d/%Y" ~ clock]
            ) %}
        {% endfor %}
        {{ recs_try_formats(text, usual_formats) }},
    {% endif %}
    {% set parts %}
        regexp_extract({{ recs_trim(text) }}, {{ recs_literal(pattern) }}, ['day', 'clock', 'half', 'sign', 'hours', 'minutes'])
    {% endset %}
    {{ recs_let("parts", parts, assembled) }}
{%- endmacro %}

{#- DuckDB only. %Y takes any number for a year, so a reading before 1000 is a misfit. -#}
{% macro recs_try_formats(text, formats) -%}
    make_timestamp(
        nullif(
            greatest(
                epoch_us(try_strptime({{ text }}, [{{ recs_literals(formats) }}])),
                -30000000000000000
            ),
            -30000000000000000
        )
    )
{%- endmacro %}

{#- Spark is given typed tables, so text is ISO or numeric dates only. -#}
{% macro spark__recs_parse_timestamp(text, order) -%}
    {% set iso = (
        recs_replace_all(
            "trim(" ~ text ~ ")",
            "^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})",
            "$3-$2-$1" if order == "day" else "$3-$1-$2",
        )
        if order
        else "trim(" ~ text ~ ")"
    ) %}
    case when {{ recs_matches(iso, "^[0-9]{4}-") }} then try_cast({{ iso }} as timestamp) end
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
