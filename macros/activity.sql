{#- True when sessions' purchase events stand in for orders. -#}
{% macro recs_orders_are_sessions() %}
    {% do return(var("recs_events") != "" and var("recs_order_lines") == "") %}
{% endmacro %}

{#- The signal that says most about what people want: order lines if there are any, else views. -#}
{% macro recs_main_signal() %}
    {% do return("view" if recs_orders_are_sessions() else "purchase") %}
{% endmacro %}

{% macro recs_customer_key(customer_id) -%}
    {{ recs.recs_join_key("'customer|' || " ~ customer_id) }}
{%- endmacro %}

{#- The last day before a holdout of some days, which may take up to a quarter of the history. -#}
{% macro recs_cutoff_date(first_date, last_date, holdout_days) -%}
    {{ last_date }} - cast(
        least({{ holdout_days }}, floor({{ recs_days_between(first_date, last_date) }} / 4)) as int
    )
{%- endmacro %}

{#-
    A product's place in a group that is used as a test: by time in a session, and in an order by a
    hash, which is as good as random. `members` are rows of int_recs__group_products.
-#}
{% macro recs_test_place(test_key, group_id, members, product_id) -%}
    row_number() over (
        partition by {{ test_key }}
        order by
            case when {{ members }}.signal = 'view' then {{ members }}.first_at end,
            case
                when {{ members }}.signal = 'purchase'
                then md5({{ group_id }} || '|' || {{ product_id }})
            end,
            {{ members }}.product_key
    )
{%- endmacro %}

{#- Whether a run is asked about a case. A replay's build answers until the next one. -#}
{% macro recs_is_asked(run, case) -%}
    {{ run }}.case_set = {{ case }}.case_set
    and coalesce({{ case }}.started_on > {{ run }}.rebuilt_on, true)
    and coalesce({{ case }}.started_on <= {{ run }}.replaced_on, true)
{%- endmacro %}

{#- Whether a window learns from a group. -#}
{% macro recs_is_in_window(group, window) -%}
    {{ group }}.signal = {{ window }}.signal
    and {{ group }}.started_on > {{ window }}.starts_after
    and {{ group }}.ended_on <= {{ window }}.ends_on
    and not ({{ group }}.is_random_holdout and {{ window }}.is_random)
{%- endmacro %}
