{#- The part of GA4's BigQuery export that is read, as DuckDB types. -#}
{% macro recs_ga4_schema() %}
    {% do return(
        {
            "event_timestamp": "bigint",
            "event_name": "varchar",
            "user_pseudo_id": "varchar",
            "event_params": "struct(key varchar, value struct(string_value varchar, int_value bigint))[]",
            "items": "struct(item_id varchar, item_name varchar, item_category varchar, price double, quantity bigint)[]",
            "user_id": "varchar",
            "ecommerce": "struct(transaction_id varchar)",
        }
    ) %}
{% endmacro %}

{#- The export's rows in that schema. An extract may lack user_id and ecommerce. -#}
{% macro recs_read_ga4() %}
    {% for source in recs_sources("events") or [{}] %}
        select
            {% for name, type in recs_ga4_schema().items() %}
                {% if source and name not in source.headers and name not in (
                    "user_id",
                    "ecommerce",
                ) %}
                    {% do recs_stop(
                        "events",
                        "{} has no column {}, so it is not a GA4 export (recs_event_format). Columns found: {}.",
                        source.name,
                        name,
                        recs_shown_headers(source),
                    ) %}
                {% endif %}
                {{
                    adapter.dispatch("recs_ga4_column", "recs")(
                        name if name in source.headers else "null", type
                    )
                }} as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        {% if source %} from {{ source.sql }} as export
        {% else %} limit 0 {% endif %} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{#- DuckDB casts structs by field name; Spark casts by position, so there they stay as they are. -#}
{% macro default__recs_ga4_column(field, type) -%} cast({{ field }} as {{ type }}) {%- endmacro %}
{% macro spark__recs_ga4_column(field, type) -%}
    {% if field != "null" and type.startswith("struct") %} {{ field }}
    {% else %}
        {% set fields = type.replace("varchar", "string").replace("(", "<").replace(")", ">") %}
        cast({{ field }} as {{ "array<" ~ fields[:-2] ~ ">" if fields.endswith("[]") else fields }})
    {% endif %}
{%- endmacro %}

{#- An event parameter as text, whether it was sent as a string or an integer. -#}
{% macro recs_ga4_parameter(name) -%}
    {% set value = (
        recs_first(recs_filter("event_params", "element.key = '" ~ name ~ "'")) ~ ".value"
    ) %}
    {{
        recs_ga4_text(
            "coalesce(cast(" ~ value ~ ".int_value as string), " ~ value ~ ".string_value)"
        )
    }}
{%- endmacro %}

{% macro recs_ga4_text(text) -%}
    nullif(nullif(nullif({{ text }}, '(not set)'), '<Other>'), '')
{%- endmacro %}

{#- Stops when purchases and views name the same products but give them different ids. -#}
{% macro recs_check_ga4_product_key() %}
    {% set faults %}
        with items as (
            select distinct event_type, product_id, product_name
            from {{ this }} where set_aside_reason is null
        ),
        views as (select * from items where event_type = 'view'),
        names as (
            select purchases.product_name, bool_or(purchases.product_id = views.product_id) as keeps_id
            from items as purchases
            inner join views on purchases.product_name = views.product_name
            where purchases.event_type = 'purchase'
            group by purchases.product_name
        )
        select
            'of ' || count(*) || ' product names both viewed and purchased, only '
            || count(*) filter (where keeps_id) || ' keep their item_id; "'
            || min(product_name) filter (where not keeps_id)
            || '" does not. Set recs_ga4_product_key: item_name.'
        from names
        having 2 * count(*) filter (where keeps_id) < count(*)
    {% endset %}
    {% if recs_is_ga4("events") and var("recs_ga4_product_key") == "item_id" %}
        {% do recs_stop_if_any("events", faults) %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

{#- `Home/Apparel/Hats/` as `Apparel`. A slash between spaces belongs to a label. -#}
{% macro recs_ga4_category(text) -%}
    nullif({{ recs_replace_all(text, "^(?:Home/)?(.*?[^ ])/(?:[^ ].*)?$", "$1") }}, 'Home')
{%- endmacro %}

{% macro recs_is_ga4(input) %}
    {% do return(input == "events" and var("recs_event_format") == "ga4") %}
{% endmacro %}
