{#-
    What one build leaves for the next. These tables are no models, so nothing that dbt does to a
    model, such as --full-refresh, can reach them. A build makes their next rows in
    int_recs__next_<name>, and recs__build stores those as it is itself stored.

    A change to their columns needs a new format version, and a migration here.
-#}
{% macro recs_format_version() %} {% do return(2) %} {% endmacro %}

{% macro recs_kept_columns() %}
    {% do return(
        {
            "builds": "build_number int, build_id string, shop_id string, format_version int, built_at timestamp, published_at timestamp, in_force_at timestamp, data_through date, recipe string",
            "volumes": "build_id string, measure string, used_count bigint, read_count bigint, last_date date",
            "ids": "shop_id string, kind string, id string, is_available boolean",
            "slots": "shop_id string, placement string, anchor_id string, position int, product_id string, reason string, valid_from timestamp, valid_to timestamp",
            "results": "shop_id string, placement string, day date, position int, reason string, trial_id string, case_count bigint, hit_count double",
        }
    ) %}
{% endmacro %}

{% macro recs_kept(name) %}
    {% do return(recs.recs_own_table("kept_recs__" ~ name)) %}
{% endmacro %}

{#- A table that is no model, beside the first model. -#}
{% macro recs_own_table(name) %}
    {% set root = graph.nodes["model.recs.stg_recs__settings"] if execute else model %}
    {% do return(api.Relation.create(root.database or none, root.schema, name)) %}
{% endmacro %}

{#- The rows of the other shops that this database remembers, which a build passes on as they are. -#}
{% macro recs_other_shops(name) -%}
    select kept.*
    from {{ recs_kept(name) }} as kept
    semi join {{ ref("int_recs__next_builds") }} as builds on kept.shop_id = builds.shop_id
    anti join {{ ref("int_recs__shop") }} as shop on kept.shop_id = shop.shop_id
{%- endmacro %}

{% macro recs_create_kept_tables() %}
    {% for name, columns in recs_kept_columns().items() %}
        {% do run_query("create table if not exists {} ({})".format(recs_kept(name), columns)) %}
    {% endfor %}
{% endmacro %}

{#- On DuckDB this is in recs__build's own transaction. -#}
{% macro recs_store_kept_tables() %}
    {% for name in recs_kept_columns() | reverse %}
        {% set rows = ref("int_recs__next_" ~ name) %}
        {% if execute and not flags.EMPTY %}
            {% do run_query(adapter.dispatch("recs_overwrite", "recs")(recs_kept(name), rows)) %}
        {% endif %}
    {% endfor %}
    {% do return("") %}
{% endmacro %}

{% macro default__recs_overwrite(table, rows) %}
    {% do return("create or replace table {} as from {}".format(table, rows)) %}
{% endmacro %}

{% macro spark__recs_overwrite(table, rows) %}
    {% do return("insert overwrite table {} select * from {}".format(table, rows)) %}
{% endmacro %}
