-- One row: this build's stamp. Every input is read after it, so a bad setting stops the run first.
{% do recs_check_settings() %}
{{ config(pre_hook="{{ recs_refuse_wrong_database() }}") }}

select
    '{{ invocation_id }}' as build_id,
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S") }}' as built_at,
    {{ recs_is_demo() }} as is_simulated,
    {{ recs_optional("recs_currency", "string") }} as currency,
    {{ recs_optional("recs_warehouse_schema", "string") }} as warehouse_schema
