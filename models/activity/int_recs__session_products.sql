-- One row per session and product: the most that the visitor did with it.
select
    {{ recs_join_key("'session|' || session_id") }} as group_key,
    product_key,
    min(occurred_at) filter (where event_type = 'view') as first_viewed_at,
    bool_or(event_type = 'purchase') as is_purchased,
    max(
        case
            event_type
            when 'view'
            then {{ var("recs_event_weights").view }}
            when 'cart'
            then {{ var("recs_event_weights").cart }}
            when 'purchase'
            then {{ var("recs_event_weights").purchase }}
        end
    ) as event_weight
from {{ ref("int_recs__events") }}
group by all
