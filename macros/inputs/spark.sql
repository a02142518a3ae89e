{#- Spark has no loader. It reads a relation or Parquet whose values need no more than a cast. -#}
{% macro spark__recs_given(input) %}
    {% set layout, source = recs_vocabulary().inputs[input], recs_spark_source(input) %}
    {% set is_flat = not (input == "events" and var("recs_event_format") == "ga4") %}
    {% set cells = recs_spark_cells(input, layout, source) if source and is_flat else {} %}
    select
        {% for name, words in layout.columns.items() %}
            {% set value = recs_spark_value(words.split()[0], *cells.get(name, ["null", "void"])) %}
            {{ recs_spark_hashed(value) if name == layout.hashed else value }} as {{ name }},
        {% endfor %}
        0 as file_number,
        {% for output in ["column", "value"] %}
            case
                when false
                then cast(null as string)
                {% for name, (cell, type) in cells.items() if type == "string" and layout.columns[name].split()[0] in ("number", "timestamp", "boolean") %}
                    when
                        {{ recs_spark_value(layout.columns[name].split()[0], cell, type) }} is null
                        and not {{ recs_is_missing_id(cell) }}
                    then {{ cell if output == "value" else recs_literal(name) }}
                {% endfor %}
            end as unreadable_{{ output }},
        {% endfor %}
        cast(null as string) as set_aside_reason
    {% if cells %} from {{ source.sql }} as given
    {% else %} limit 0
    {% endif %}
{% endmacro %}

{#- What an input is selected from, and its columns' types. None when it is not set, or under
    `dbt compile`, which must work before the inputs exist. -#}
{% macro recs_spark_source(input) %}
    {% do ref("stg_recs__settings") %}
    {% set location = recs_location(input) %}
    {% if not location or not recs_is_reading() %} {% do return(none) %} {% endif %}
    {% if env_var("RECS_CUSTOMER_HASH_KEY", "") %}
        {% do recs_stop(
            input,
            "Spark would log RECS_CUSTOMER_HASH_KEY with its SQL. Unset it, and hash the ids beforehand or build on DuckDB.",
        ) %}
    {% elif var("recs_order_format") != "lines" or modules.re.search(
        "(?i)^warehouse:|\\.(csv|tsv|txt|\\w*json\\w*|xls\\w?|ods|zip|gz|zst)$", location
    ) %}
        {% do recs_stop(
            input,
            "Spark reads plain tables from relations and Parquet only, not "
            ~ location
            ~ ". Convert it, or build on DuckDB.",
        ) %}
    {% endif %}
    {% set is_relation = modules.re.fullmatch(
        "[`(].*|\\w+(\\.\\w+){1,2}(?<!\\.parquet)(?<!\\.pq)", location
    ) %}
    {% set sql = location if is_relation else "parquet.`{}`".format(location.replace("`", "``")) %}
    {% set types = {} %}
    {% for row in run_query("describe select * from " ~ sql).rows %}
        {% do types.update({row[0]: row[1] | lower}) %}
    {% endfor %}
    {% do return({"sql": sql, "types": types}) %}
{% endmacro %}

{#- The SQL and the type of each of our columns that a source has. -#}
{% macro recs_spark_cells(input, layout, source) %}
    {% set mapping, headers, cells = var("recs_columns").get(input) or {}, {}, {} %}
    {% for header, type in source.types.items() %}
        {% do headers.setdefault(
            modules.re.sub("[\\W_]+", "", header | lower),
            [adapter.quote(header.replace("`", "``")), type],
        ) %}
    {% endfor %}
    {% for name, words in layout.columns.items() %}
        {% if mapping.get(name) is mapping %}
            {% do cells.update({name: [recs_literal(mapping[name].value), "string"]}) %}
        {% endif %}
        {% for header in ([mapping[name]] if name in mapping else [name] + words.split()[1:]) %}
            {% set cell = headers.get(modules.re.sub("[\\W_]+", "", header | string | lower)) %}
            {% if cell and header and (loop.first or cell not in cells.values()) %}
                {% do cells.setdefault(name, cell) %}
            {% endif %}
        {% endfor %}
        {% set is_required = name in layout.required and not (
            name == "ordered_at" and var("recs_orders")
        ) %}
        {% if name not in cells and (is_required or mapping.get(name)) %}
            {% do recs_stop(
                input,
                "there is no column for {}. Columns found: {}. Name yours in recs_columns.".format(
                    name, source.types | join(", ")
                ),
            ) %}
        {% endif %}
    {% endfor %}
    {% for header in source.types if layout.remarks and not modules.re.match(layout.remarks, header) and adapter.quote(header) not in cells.values() | map("first") %}
        {% do recs_stop(input, "no rule can use the column {}. Take it out.", header) %}
    {% endfor %}
    {% do return(cells) %}
{% endmacro %}

{% macro recs_spark_value(kind, cell, type) -%}
    {% set first = var("recs_date_format").replace("%-", "%")[:2] %}
    {% if kind == "timestamp" and type == "string" %}
        try_cast(
            {{
                recs_replace_all(
                    cell,
                    "^ *([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})",
                    {"%d": "$3-$2-$1", "%m": "$3-$1-$2"}.get(first, "?"),
                )
            }} as timestamp
        )
    {% elif kind == "timestamp" and not type.startswith(("timestamp", "date", "void")) %}
        case
            when {{ cell }} > 1e14
            then timestamp_micros(cast({{ cell }} as bigint))
            when {{ cell }} > 1e11
            then timestamp_millis(cast({{ cell }} as bigint))
            when {{ cell }} > 1e8
            then timestamp_seconds({{ cell }})
            else try_to_timestamp(cast(cast({{ cell }} as int) as string), 'yyyyMMdd')
        end
    {% elif kind == "number" %} nanvl(try_cast({{ cell }} as double), null)
    {% elif kind in ("timestamp", "boolean") %} try_cast({{ cell }} as {{ kind }})
    {% elif kind == "text" %} cast({{ cell }} as string)
    {% elif kind == "product" %} {{ recs_id_as_text(cell, type) }}
    {% else %}
        {{
            recs_tidy_id(
                recs_id_as_text(cell, type), recs_vocabulary().nobody if kind == "person" else []
            )
        }}
    {% endif %}
{%- endmacro %}

{% macro recs_spark_hashed(person) -%}
    {% set key = var("recs_customer_hash_key") | string %}
    {{
        (
            recs_let(
                "id",
                person,
                "sha2("
                ~ recs_literal(key ~ ":")
                ~ " || if(contains(id, '@'), lower(id), id), 256)",
            )
            if key
            else person
        )
    }}
{%- endmacro %}

{#- Spark casts a struct by position, so a nested column goes through JSON to be read by name. -#}
{% macro spark__recs_given_ga4() %}
    {% set source = recs_spark_source("events") if var("recs_event_format") == "ga4" %}
    select
        {% for name, type in recs_vocabulary().ga4_columns.items() %}
            {% set fields = type.replace("varchar", "string").replace("(", "<").replace(")", ">") %}
            {% set type = "array<" ~ fields[:-2] ~ ">" if fields.endswith("[]") else fields %}
            {% if not source or (name not in source.types and loop.revindex <= 3) %}
                cast(null as {{ type }})
                {% elif "<" in type %} from_json(to_json({{ name }}), '{{ type }}')
            {% elif name.startswith("user") %}
                {{ recs_spark_hashed(recs_ga4_text("cast(" ~ name ~ " as string)")) }}
            {% else %} cast({{ name }} as {{ type }})
            {% endif %} as {{ name }}{{ "," if not loop.last }}
        {% endfor %}
    {% if source %} from {{ source.sql }} as export
    {% else %} limit 0
    {% endif %}
{% endmacro %}
