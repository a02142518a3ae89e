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
            {% set position = matched[column.name] %}
            {% set cell = {"field": source.fields[position], "type": source.types[position]} %}
            {% do cell.update(is_text=cell.type.startswith(("varchar", "string", "char"))) %}
            {% do source.cells.update({column.name: cell}) %}
            {% if column.kind in text_cells and cell.is_text %}
                {% do text_cells[column.kind].append({"field": cell.field, "source": source}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% set decimal_mark = recs_decimal_mark(text_cells.number) %}
    {% set date_order = recs_date_order(input, text_cells.timestamp) %}
    {% set cast_names = (
        columns
        | selectattr("kind", "in", ["number", "timestamp", "boolean"])
        | map(attribute="name")
        | list
    ) %}

    select
        {% for column in columns %} {{ column.name }}, {% endfor %}
        {% for output, template in {"column": "'{}'", "value": "{}_text"}.items() %}
            case
                when false
                then cast(null as string)
                {% for name in cast_names %}
                    when
                        case
                            when {{ name }} is null then not {{ recs_is_blank(name ~ "_text") }}
                        end
                    then {{ template.format(name) }}
                {% endfor %}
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
                        {% set cell = source.cells.get(column.name, {}) %}
                        {% if column.name in cast_names %}
                            cast(
                                {{ cell.field if cell.is_text else "null" }} as string
                            ) as {{ column.name }}_text,
                        {% endif %}
                        {{ recs_typed_cell(input, column, cell, decimal_mark, date_order) }}
                        as {{ column.name }}{{ "," if not loop.last }}
                    {% endfor %}
                {% if source.sql %} from {{ source.sql }} as given
                {% else %} limit 0 {% endif %} {{ "union all" if not loop.last }}
            {% endfor %}
        ) as typed
{% endmacro %}

{#- A cell as its column's type. One that has a type already does not pass through text. -#}
{% macro recs_typed_cell(input, column, cell, decimal_mark, date_order) -%}
    {% set types = {"number": "double", "timestamp": "timestamp", "boolean": "boolean"} %}
    {% if not cell %} cast(null as {{ types.get(column.kind, "string") }})
    {% elif column.kind == "number" and cell.is_text %}
        {{ recs_finite(recs_text_to_number(input, cell.field, decimal_mark)) }}
    {% elif column.kind == "number" %} {{ recs_finite("cast(" ~ cell.field ~ " as double)") }}
    {% elif column.kind == "timestamp" and cell.is_text %}
        {{ recs_text_to_timestamp(input, cell.field, date_order) }}
    {% elif column.kind == "timestamp" %} {{ recs_typed_to_timestamp(cell.field, cell.type) }}
    {% elif column.kind == "boolean" %} {{ recs_to_boolean(cell.field, cell.type) }}
    {% elif column.kind == "text" %} cast({{ cell.field }} as string)
    {% else %}
        {% set id = recs_id_as_text(cell.field, cell.type) %}
        {% if column.name in ("product_id", "anchor_id") %} {{ id }}
        {% else %} {{ recs_tidy_id(id, column.kind == "person") }}
        {% endif %}
    {% endif %}
{%- endmacro %}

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
