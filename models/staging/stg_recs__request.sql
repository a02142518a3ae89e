-- One row: what the loader is to read, as YAML. An input that is a model is built before it.
-- depends_on: {{ ref("stg_recs__settings") }}
{{ config(enabled=target.type == "duckdb") }}

{% set request = {"locations": {}, "project_dir": invocation_args_dict.project_dir | string} %}
{% for input in recs_input_names() %}
    {% do request.locations.update({input: recs_location(input)}) %}
{% endfor %}
{% for name in [
    "recs_columns",
    "recs_order_format",
    "recs_event_format",
    "recs_date_format",
    "recs_decimal_mark",
    "recs_encoding",
] %}
    {% do request.update({name.removeprefix("recs_"): var(name)}) %}
{% endfor %}
{% do request.update(today=(var("recs_today") or run_started_at.date()) | string) %}

select {{ recs_literal(toyaml(request)) }} as request
