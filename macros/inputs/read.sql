{#-
An input under our column names and types, with no rows when it is not set. Beside its columns:
`unreadable_column` and `unreadable_value`, for the first cell that would not cast, and
`set_aside_reason`, for a row that lacks something required.
Product ids and plain text come as given: they are tidied once a distinct value, further down.
-#}
{% macro recs_read(input, layout=none, sources=none) %}
    {% set layout = layout or input %}
    {% set sources = recs_sources(input) if sources is none else sources %}
    {% set columns = recs_input_columns(layout) %}
    {% set text_cells = {"number": [], "timestamp": []} %}
    {% for source in sources %}
        {% do source.update(cells={}) %}
        {% set matched = recs_require_headers(input, layout, source) %}
        {% for column in columns if column.name in matched %}
            {% set cell = {
                "field": source.fields[matched[column.name]],
                "type": source.types[matched[column.name]],
            } %}
            {% do source.cells.update({column.name: cell}) %}
            {% if column.kind in text_cells and recs_is_text_type(cell.type) %}
                {% do text_cells[column.kind].append({"field": cell.field, "source": source}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% set decimal_mark = recs_decimal_mark(text_cells.number) %}
    {% set date_order = recs_date_order(input, text_cells.timestamp) %}
    {% set cast_columns = (
        columns | selectattr("kind", "in", ["number", "timestamp", "boolean"]) | list
    ) %}

    select
        {% for column in columns %} {{ column.name }}, {% endfor %}
        {% for output in ["column", "value"] %}
            case
                {% for column in cast_columns %}
                    when
                        {{ column.name }} is null and not {{ recs_is_blank(column.name ~ "_text") }}
                    then
                        {{
                            (
                                "'" ~ column.name ~ "'"
                                if output == "column"
                                else column.name ~ "_text"
                            )
                        }}
                {% endfor %}
                when false
                then cast(null as string)
            end as unreadable_{{ output }},
        {% endfor %}
        case
            {% for column in columns if column.is_required %}
                when {{ column.name }} is null then 'no {{ column.name }}'
            {% endfor %}
        end as set_aside_reason
    from
        (
            {% for source in sources or [{"cells": {}}] %}
                select
                    {% for column in columns %}
                        {% set cell = source.cells.get(column.name) %}
                        {% set is_text = cell and recs_is_text_type(cell.type) %}
                        {% if not cell %}
                            cast(
                                null
                                as {{
                                    {
                                        "number": "double",
                                        "timestamp": "timestamp",
                                        "boolean": "boolean",
                                    }.get(column.kind, "string")
                                }}
                            )
                        {% elif column.kind == "number" and is_text %}
                            {{ recs_text_to_number(input, cell.field, decimal_mark) }}
                        {% elif column.kind == "number" %}
                            {{ recs_finite("cast(" ~ cell.field ~ " as double)") }}
                        {% elif column.kind == "timestamp" and is_text %}
                            {{ recs_text_to_timestamp(input, cell.field, date_order) }}
                        {% elif column.kind == "timestamp" %}
                            {{ recs_typed_to_timestamp(cell.field, cell.type) }}
                        {% elif column.kind == "boolean" %}
                            {{ recs_to_boolean(cell.field, cell.type) }}
                        {% elif column.kind == "text" %} cast({{ cell.field }} as string)
                        {% elif column.name in ("product_id", "anchor_id") %}
                            {{ recs_id_as_text(cell.field, cell.type) }}
                        {% else %}
                            {{
                                recs_tidy_id(
                                    recs_id_as_text(cell.field, cell.type),
                                    column.kind == "person",
                                )
                            }}
                        {% endif %} as {{ column.name }}
                        {% if column in cast_columns %}
                            ,
                            cast(
                                {{ cell.field if is_text else "null" }} as string
                            ) as {{ column.name }}_text
                        {% endif %}
                        {{ "," if not loop.last }}
                    {% endfor %}
                {% if source.sql %} from {{ source.sql }} as given
                {% else %} limit 0 {% endif %} {{ "union all" if not loop.last }}
            {% endfor %}
        ) as typed
{% endmacro %}

{% macro recs_is_text_type(type) %}
    {% do return(type.startswith(("varchar", "string", "char"))) %}
{% endmacro %}

{#- The text in some cells as one column, `cell`: all of it, or a sample from the top of each. -#}
{% macro recs_cell_values(cells, is_sample) %}
    {% for cell in cells %}
        (
            select {{ cell.field }} as cell
            from
                {{ cell.source.sample_sql or cell.source.sql }} as given
                {{ "limit 50000" if is_sample }}
        )
        {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
