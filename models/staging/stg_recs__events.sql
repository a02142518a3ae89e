-- One row per row of the event input, typed, with the reason if it is of no use.
{% set types = {
    "view": "view viewitem productview productviewed viewproduct detail",
    "cart": "cart addtocart productadded addtobasket",
    "purchase": "purchase transaction order buy",
} %}

with
    named as (
        select
            *,
            case
                when event_type in ('view', 'cart', 'purchase')
                then event_type
                {% for type, names in types.items() %}
                    when
                        translate({{ recs_tidy_word("event_type") }}, ' _-', '')
                        in ({{ recs_literals(names.split()) }})
                    then '{{ type }}'
                {% endfor %}
            end as known_type
        from {{ ref("stg_recs__typed_events") }}
    )

select
    session_id,
    user_id,
    product_id,
    product_name,
    category,
    coalesce(known_type, event_type) as event_type,
    occurred_at,
    occurred_at as known_at,
    coalesce(is_bot, false) as is_bot,
    quantity,
    unit_price,
    currency,
    unreadable_column,
    unreadable_value,
    case
        when known_type is null and event_type is not null
        then 'unknown event type'
        when set_aside_reason is not null
        then set_aside_reason
        when known_type = 'purchase' and quantity <= 0
        then 'return'
    end as set_aside_reason
from named

union all

select *
from {{ ref("stg_recs__ga4_events") }}
