{#- When something happened. What has only a date is taken to be of midday. -#}
{% macro recs_moment(at) -%}
    case when {{ at }} = cast({{ at }} as date) then {{ at }} + interval 12 hour else {{ at }} end
{%- endmacro %}

{#- Whether a row of int_recs__past_builds was in force at some time. -#}
{% macro recs_was_in_force(builds, at) -%}
    {{ recs_moment(at) }} >= {{ builds }}.in_force_at
    and {{ recs_moment(at) }} < {{ builds }}.in_force_until
{%- endmacro %}

{#- Whether a stored slot is one of that build's. -#}
{% macro recs_is_slot_of(slots, builds) -%}
    {{ slots }}.shop_id = {{ builds }}.shop_id
    and {{ slots }}.valid_from <= {{ builds }}.published_at
    and coalesce({{ slots }}.valid_to > {{ builds }}.published_at, true)
{%- endmacro %}

{#- The columns that every table of results has, over rows of int_recs__slot_days. -#}
{% macro recs_result_columns(is_case="true") -%}
    cast(sum(case_count) filter (where {{ is_case }}) as bigint) as case_count,
    {{ recs_exact_sum("case when " ~ is_case ~ " then hit_count end") }}
    / sum(case_count) filter (where {{ is_case }}) as hit_rate,
    cast(sum(impression_count) as bigint) as impression_count,
    cast(sum(click_count) as bigint) as click_count,
    cast(sum(order_count) as bigint) as order_count,
    sum(click_count) / sum(impression_count) filter (where click_count is not null) as click_rate,
    sum(order_count) / sum(impression_count) filter (where order_count is not null) as order_rate
{%- endmacro %}
