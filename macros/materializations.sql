{#-
    A working table on DuckDB, replaced in one statement. dbt's own `table` builds under another name
    and renames twice, which costs a small shop more than all its queries.
-#}
{# fmt: off #}
{% materialization recs_table, adapter = "duckdb" %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and not existing.is_table %} {% do adapter.drop_relation(existing) %} {% endif %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement("main") %}
        create or replace table {{ this }} as ({{ compiled_code }}
        )
    {% endcall %}
    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% do return({"relations": [this.incorporate(type="table")]}) %}
{% endmaterialization %}
{# fmt: on #}
