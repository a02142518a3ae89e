{#-
    Keys hold only within one build, so a model must never read a table that is older than what that
    table was made from. Every model is stamped with the time of the run that built it, and checks
    the parents that this run does not build. Full and nightly runs have no such parents.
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
    {% set edges = [] %}
    {#- The list grows as it is walked, until it holds every ancestor. -#}
    {% for node in kept %}
        {% if node.name not in stamps %}
            {% do stamps.update({node.name: adapter.dispatch("recs_stamp_of", "recs")(node)}) %}
            {% for parent in recs.recs_parents(node) %}
                {% do edges.append((node.name, parent.name)) %} {% do kept.append(parent) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
    {% set stale = stamps | dictsort | rejectattr(1) | map("first") | list %}
    {% for name, parent in edges if stamps[name] < stamps[parent] %}
        {% do stale.append(name) %}
    {% endfor %}
    {% if stale %}
        {% do exceptions.raise_compiler_error(
            "{0} needs {1}, which is missing or older than its own sources. Rebuild those too: --select +{0}".format(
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

{% macro recs_stamp() %}
    {{ adapter.dispatch("recs_stamp", "recs")(run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f")) }}
{% endmacro %}

{#- On DuckDB the stamps are rows, written in the same transaction as their model. -#}
{% macro default__recs_stamp(stamp) %}
    {% set stamps = recs.recs_stamps_table(model) %}
    create table if not exists {{ stamps }} (model_name string, stamp string);
    delete from {{ stamps }}
    where model_name = '{{ model.name }}'
    ;
    insert into {{ stamps }} values ('{{ model.name }}', '{{ stamp }}')
{% endmacro %}

{% macro default__recs_stamp_of(node) %}
    {% set stamps = recs.recs_stamps_table(node) %}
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

{#- They stand beside the model that every other waits for, so that one model creates their table. -#}
{% macro recs_stamps_table(node) %}
    {% set root = graph.nodes["model.recs.stg_recs__settings"] if execute else node %}
    {% do return(api.Relation.create(root.database, root.schema, "int_recs__stamps")) %}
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
