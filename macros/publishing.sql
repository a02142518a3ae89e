{#- The tables of the nightly run. They are one set, and recs__build vouches for it. -#}
{% macro recs_list_tables() %}
    {% do return(
        [
            "recs__recommendations",
            "recs__customer_recommendations",
            "recs__cart_recommendations",
            "recs__cart_rules",
            "recs__cart_products",
            "recs__customer_history",
            "recs__products",
            "recs__override_effects",
            "recs__shopify_variants",
            "recs__trending",
            "recs__blend_weights",
            "recs__data_quality",
            "recs__inputs",
        ]
    ) %}
{% endmacro %}

{#- The rest of that set: what has happened, which a rollback does not undo. -#}
{% macro recs_history_tables() %}
    {% do return(
        [
            "recs__list_history",
            "recs__list_changes",
            "recs__list_results",
            "recs__slot_results",
            "recs__exploration_results",
        ]
    ) %}
{% endmacro %}

{#- A hook of every public table. dbt takes a ref in a hook for an edge of the graph. -#}
{% macro recs_wait_for_guards() %}
    {% set is_nightly = model.name in recs.recs_list_tables() + recs.recs_history_tables() %}
    {% do ref("recs", "int_recs__opening" if is_nightly else "int_recs__guards") %}
    {% do return("") %}
{% endmacro %}

{#- The one row of the last finished build, or none. A format 1 database has fewer columns. -#}
{% macro recs_finished_build() %}
    {% set table = recs.recs_existing("recs__build") %}
    {% set rows = run_query("select * from " ~ table).rows if table else [] %}
    {% do return(rows[0] if rows else none) %}
{% endmacro %}

{% macro recs_existing(name) %}
    {% set node = graph.nodes["model.recs." ~ name] %}
    {% do return(adapter.get_relation(node.database, node.schema, node.alias)) %}
{% endmacro %}

{#- A hook of every model: dbt's dry run replaces tables with empty ones. -#}
{% macro recs_refuse_emptying() %}
    {% if execute and flags.EMPTY and recs.recs_existing("recs__recommendations") %}
        {% set slot = "select 1 from {} limit 1".format(
            recs.recs_existing("recs__recommendations")
        ) %}
        {% if run_query(slot).rows %}
            {% do exceptions.raise_compiler_error(
                "--empty would empty the published lists. Give a dry run a database or schema of its own, such as RECS_DATABASE=dry.duckdb."
            ) %}
        {% endif %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

{#- A hook of the first model, so that a refusal costs nothing and changes nothing. -#}
{% macro recs_refuse_wrong_database() %}
    {% if not execute %} {% do return("") %} {% endif %}
    {% do recs_create_kept_tables() %}
    {% set kept = run_query(
        "select max(format_version), count(nullif(shop_id, 'demo')) from "
        ~ recs_kept("builds")
    ).rows[0] %}
    {% set last = recs_finished_build() %}
    {% if (kept[0] or 0) > recs_format_version() %}
        {% do exceptions.raise_compiler_error(
            "This database has format {}, and this version of recs reads up to {}. Upgrade recs.".format(
                kept[0], recs_format_version()
            )
        ) %}
    {% elif recs_is_demo() and (kept[1] or (last and not last.is_simulated)) %}
        {% do recs_stop(
            "order_lines",
            "no input is set, and the demo never replaces a real shop. Pass your --vars, or give the demo a RECS_DATABASE and a RECS_OUTPUT of its own.",
        ) %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

{#-
    Runs before the first nightly table changes. It copies the last finished set for `recs rollback`,
    and then empties recs__build, which would otherwise vouch for rows that it did not make.
-#}
{% macro recs_open_publication() %}
    {% set last = recs_finished_build() if execute %}
    {% if not last %} {% do return("") %} {% endif %}
    {% set is_rerun = run_query("select 1 from {} where is_rerun".format(this)).rows %}
    {% if target.type == "duckdb" and "shop_id" in last.keys() and not is_rerun %}
        {% for name in recs_list_tables() + ["recs__build"] if recs_existing(name) %}
            {% set copy = recs_kept("last_" ~ name.removeprefix("recs__")) %}
            {{ default__recs_overwrite(copy, recs_existing(name)) ~ ";" }}
        {% endfor %}
        {{ default__recs_overwrite(recs_kept("last_ids"), recs_kept("ids")) ~ ";" }}
    {% endif %}
    truncate table {{ recs_existing("recs__build") }}
{% endmacro %}

{#- What explains a change of the lists, apart from rules and stock: this code, and its settings. -#}
{% macro recs_recipe() %}
    {% set parts = [] %}
    {% for id, node in (graph.nodes if execute else {}) | dictsort if id.startswith("model.recs.") %}
        {% do parts.append(node.checksum.checksum) %}
    {% endfor %}
    {% for name, macro in recs | dictsort %}
        {% do parts.append(macro.macro.macro_sql) %}
    {% endfor %}
    {% for name in recs_input_names() if name not in ("carts", "impressions", "assignments") %}
        {% do parts.append(not var("recs_" ~ name)) %}
    {% endfor %}
    {% set of_the_night = ["today", "max_staleness_days", "warehouse_schema"] %}
    {% do return(local_md5(parts ~ recs_settings_digest(of_the_night))) %}
{% endmacro %}
