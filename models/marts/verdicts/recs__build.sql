-- One row: the build that the lists come from. It is emptied before the first of them changes, and
-- waits for them all.
{% for name in recs_list_tables() + recs_history_tables() %}
-- depends_on: {{ ref(name) }}
{% endfor %}
{{ config(post_hook="{{ recs_store_kept_tables() }}") }}

select
    settings.build_id,
    settings.is_simulated,
    coalesce(
        settings.currency,
        (
            select max_by(currency, input)
            from {{ ref("int_recs__input_spans") }}
            where currency is not null
        )
    ) as currency,
    settings.warehouse_schema,
    build.built_at,
    build.data_through,
    last.data_through as previous_data_through,
    guards.accepted_changes,
    '{{ var("recs_import_placement") }}' as import_placement,
    build.shop_id,
    build.format_version
from {{ ref("stg_recs__settings") }} as settings
cross join {{ ref("int_recs__this_build") }} as build
cross join {{ ref("int_recs__guards") }} as guards
left join {{ ref("int_recs__past_builds") }} as last on last.is_last
