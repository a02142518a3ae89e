-- One row per row of the event input, typed, with the reason if it is of no use.
{{
    config(
        post_hook=[
            "{{ recs_check_input('events') }}",
            "{{ recs_check_whole_ids('events', ['session_id', 'product_id']) }}",
            "{{ recs_check_ga4_product_key() }}",
        ]
    )
}}

{% if var("recs_event_format") == "ga4" and var("recs_events") %}
    select * from {{ ref("stg_recs__ga4_events") }}
{% else %}
    with
        events as ({{ recs_read("events") }}),

        named as (
            select
                *,
                case
                    when event_type in ('view', 'cart', 'purchase')
                    then event_type
                    else
                        case
                            {% for type, names in {
                                "view": [
                                    "view",
                                    "viewitem",
                                    "productview",
                                    "productviewed",
                                    "viewproduct",
                                    "detail",
                                ],
                                "cart": [
                                    "cart",
                                    "addtocart",
                                    "productadded",
                                    "addtobasket",
                                ],
                                "purchase": ["purchase", "transaction", "order", "buy"],
                            }.items() %}
                                when
                                    translate({{ recs_tidy_word("event_type") }}, ' _-', '')
                                    in ({{ recs_literals(names) }})
                                then '{{ type }}'
                            {% endfor %}
                        end
                end as known_type
            from events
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
{% endif %}
