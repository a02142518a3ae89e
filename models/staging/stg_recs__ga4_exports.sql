-- One row per event of GA4's export, with the parameters and the items that matter.
with
    export as ({{ recs_given_ga4() }}),

    events as (
        select
            event_name,
            event_timestamp,
            {{ recs_ga4_text("user_pseudo_id") }} as device_id,
            {{ recs_ga4_text("user_pseudo_id") }}
            || '.'
            || {{ recs_ga4_parameter("ga_session_id") }} as session_id,
            {{ recs_ga4_text("user_id") }} as member_id,
            {{ recs_ga4_parameter("page_title") }} as page_title,
            upper({{ recs_ga4_parameter("currency") }}) as currency,
            -- A transaction id is unique only within its stream.
            case
                when event_name = 'purchase'
                then
                    coalesce(stream_id, '')
                    || '|'
                    || coalesce(
                        {{ recs_ga4_text("ecommerce.transaction_id") }},
                        {{ recs_ga4_parameter("transaction_id") }}
                    )
            end as transaction_id,
            coalesce({{ recs_array_length("items") }}, 0) as item_count,
            -- Some shops send the whole page's products with every event.
            case
                when event_name = 'purchase' or {{ recs_array_length("items") }} = 1
                then items
                when event_name = 'add_to_cart'
                then {{ recs_filter("items", "element.quantity > 0") }}
            end as items
        from export
    ),

    -- Someone who signs in halfway was the same person from the start.
    members as (
        select session_id, max(member_id) as member_id
        from events
        where member_id is not null
        group by session_id
    )

select events.*, coalesce(members.member_id, events.device_id) as user_id
from events
left join members on events.session_id = members.session_id
