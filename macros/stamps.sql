{#-
    Keys hold only within one build, so a model must never read a table that is older than what that
    table was made from, or was made under other settings. Every model is stamped with its run's time
    and settings, and checks the parents that this run does not build. Full and nightly runs have no
    such parents.
-#}
{% macro recs_refuse_stale_parents() %}
    {% if not execute or flags.WHICH not in ("build", "run", "retry") %}
        {% do return("") %}
    {% endif %}
    {% set kept = (
        recs.recs_parents(model)
        | rejectattr("unique_id", "in", selected_resources)
        | list
    ) %}
    {% set stamps = {} %}
    {% set stale = [] %}
    {#- The list grows as it is walked, until it holds every ancestor. -#}
    {% for node in kept %}
        {% if node.name not in stamps %}
            {% do stamps.update({node.name: adapter.dispatch("recs_stamp_of", "recs")(node)}) %}
            {% do kept.extend(recs.recs_parents(node)) %}
        {% endif %}
    {% endfor %}
    {#- A host's own model cannot see this package's settings. -#}
    {% set settings = (
        recs.recs_settings_digest() if kept and model.package_name == "recs" else ""
    ) %}
    {% for node in kept | unique(attribute="name") %}
        {% set stamp = stamps[node.name] %}
        {% if not stamp or not stamp.endswith(settings) %}
            {% do stale.append(node.name) %}
        {% endif %}
        {% for parent in recs.recs_parents(node) if stamps[parent.name] > stamp %}
            {% do stale.append(node.name) %}
        {% endfor %}
    {% endfor %}
    {% if stale %}
        {% do exceptions.raise_compiler_error(
            "{0} needs {1}, which is missing, older than its own sources, or from other settings. Rebuild those too: --select +{0}".format(
                model.name, stale[0]
            )
        ) %}
    {% endif %}
    {% do return("") %}
{% endmacro %}

{#- The models of this package that a node reads. -#}
{% macro recs_parents(node) %}
    {% set parents = [] %}
    {% for id in node.depends_on.nodes if id.startswith("model.recs.") and graph.nodes[id].config.materialized != "ephemeral" %}
        {% do parents.append(graph.nodes[id]) %}
    {% endfor %}
    {% do return(parents) %}
{% endmacro %}

{#- Inputs are left out, as reading one may call ref(). So are the secret, and leave to publish. -#}
{% macro recs_settings_digest(others=[]) %}
    {% set values = [] %}
    {% set left_out = recs.recs_input_names() + ["customer_hash_key", "accept_changes"] + others %}
    {% for name in recs.recs_setting_kinds().values() | sum(start=[]) if name not in left_out %}
        {% do values.append(var("recs_" ~ name)) %}
    {% endfor %}
    {% do return(local_md5(values | string)) %}
{% endmacro %}

{% macro recs_stamp() %}
    {% if execute %}
        {% set time = run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") %}
        {{ adapter.dispatch("recs_stamp", "recs")(time ~ " " ~ recs.recs_settings_digest()) }}
    {% endif %}
{% endmacro %}

{#- On DuckDB the stamps are rows, written in the same transaction as their model. The first model of
    a build creates their table, and clears out those that later ones have replaced. -#}
{% macro default__recs_stamp(stamp) %}
    {% set stamps = recs.recs_own_table("int_recs__stamps") %}
    {% if not recs.recs_parents(model) %}
        create table if not exists {{ stamps }} (model_name string, stamp string);
        delete from {{ stamps }}
        where
            (model_name, stamp)
            not in (select model_name, max(stamp) from {{ stamps }} group by all)
        ;
    {% endif %}
    insert into {{ stamps }} values ('{{ model.name }}', '{{ stamp }}')
{% endmacro %}

{% macro default__recs_stamp_of(node) %}
    {% set stamps = recs.recs_own_table("int_recs__stamps") %}
    {% if not load_relation(stamps) and not adapter.get_columns_in_relation(stamps) %}
        {% do return("") %}
    {% endif %}
    {% do return(
        run_query(
            "select max(stamp) from {} where model_name = '{}'".format(stamps, node.name)
        ).rows[0][0]
        or ""
    ) %}
{% endmacro %}

{#- Spark cannot delete rows of a Parquet table, so there they are properties. -#}
{% macro spark__recs_stamp(stamp) %}
    alter {{ model.config.materialized }} {{ this }} set tblproperties ('recs_stamp' = '{{ stamp }}')
{% endmacro %}

{% macro spark__recs_stamp_of(node) %}
    {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
    {% set rows = run_query("show tblproperties " ~ relation).rows if relation else [] %}
    {% do return(rows | selectattr(0, "eq", "recs_stamp") | map(attribute=1) | join) %}
{% endmacro %}
