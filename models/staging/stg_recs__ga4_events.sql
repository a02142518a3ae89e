-- One row per product that a GA4 event is about, and one for each event about none.
{{ config(materialized="ephemeral", enabled=var("recs_event_format") == "ga4") }}

with
    export as ({{ recs_read_ga4() }}),

    events as (
        select
            event_name,
            event_timestamp,
            {{ recs_ga4_text("user_pseudo_id") }}
            || '.'
            || {{ recs_ga4_parameter("ga_session_id") }} as session_id,
            coalesce(
                {{ recs_ga4_text("user_id") }}, {{ recs_ga4_text("user_pseudo_id") }}
            ) as user_id,
            {{ recs_ga4_parameter("page_title") }} as page_title,
            case
                when event_name = 'purchase'
                then
                    coalesce(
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

    listed_items as (
        select
            event_name = 'purchase' as is_purchase,
            event_name = 'view_item' as is_view,
            {{ recs_ga4_text("item.item_name") }} as item_name,
            {{ recs_ga4_text("item.item_id") }} as item_id,
            {{ recs_ga4_text("item.item_category") }} as item_category,
            item.price,
            count(*) as listing_count,
            min(event_timestamp) as first_timestamp
        from
            (
                select event_name, event_timestamp, {{ recs_unnest("items") }} as item from export
            ) as listings
        group by all
    ),

    -- What the export says of each name, for the views that carry only a page title.
    named_products as (
        select
            trim(item_name) as item_name,
            {{ recs_commonest("item_id", "trim(item_name)", "is_view desc, listing_count desc") }}
            as item_id,
            -- Purchases give a plain label and views a path, of which the top level is the like.
            {{ recs_commonest("label", "trim(item_name)", "is_purchase desc, listing_count desc") }}
            as category,
            {{ recs_commonest("price", "trim(item_name)", "listing_count desc") }} as price,
            min(first_timestamp) over (partition by trim(item_name)) as first_timestamp
        from
            (
                select *, {{ recs_ga4_category("item_category") }} as label from listed_items
            ) as labelled
        qualify row_number() over (partition by trim(item_name) order by is_purchase) = 1
    ),

    typed_events as (
        select
            events.*,
            case
                when events.event_name = 'purchase'
                then 'purchase'
                when events.event_name = 'add_to_cart'
                then 'cart'
                when events.event_name in ('view_item', 'page_view')
                then 'view'
            end as event_type,
            titled.item_name as titled_name,
            case
                when events.event_name is null
                then 'no event_name'
                when events.event_name not in ('purchase', 'add_to_cart', 'view_item', 'page_view')
                then 'unknown event type'
                when events.session_id is null
                then 'no session_id'
                when events.event_timestamp is null
                then 'no occurred_at'
                when events.event_name = 'view_item' and events.item_count > 1
                then 'view of a product list'
                when titled.item_name is not null
                then null
                when events.event_name = 'page_view'
                then 'view of another page'
                when coalesce({{ recs_array_length("events.items") }}, 0) = 0
                then 'no product_id'
            end as set_aside_reason
        from events
        left join
            named_products as titled
            on case
                when
                    events.event_name = 'page_view'
                    or (events.event_name = 'view_item' and events.item_count = 0)
                then trim(events.page_title)
            end
            = titled.item_name
    ),

    product_events as (
        select
            *,
            case
                when
                    row_number() over (
                        partition by
                            session_id,
                            event_timestamp,
                            event_name,
                            page_title,
                            transaction_id,
                            {{ recs_join_key("items") }}
                        order by user_id
                    )
                    > 1
                then 'repeated row'
                when
                    transaction_id is not null
                    and dense_rank() over (
                        partition by coalesce(transaction_id, session_id)
                        order by event_timestamp, session_id
                    )
                    > 1
                then 'purchase sent again'
            end as repeat_reason
        from typed_events
        where set_aside_reason is null
    ),

    event_items as (
        select
            session_id,
            user_id,
            event_type,
            event_timestamp,
            repeat_reason,
            {{ recs_ga4_text("item.item_id") }} as item_id,
            trim({{ recs_ga4_text("item.item_name") }}) as item_name,
            {{ recs_ga4_category(recs_ga4_text("item.item_category")) }} as category,
            item.quantity,
            item.price
        from
            (
                select *, {{ recs_unnest("items") }} as item
                from product_events
                where titled_name is null
            ) as with_items
        union all
        select
            session_id,
            user_id,
            event_type,
            event_timestamp,
            repeat_reason,
            null,
            titled_name,
            null,
            null,
            null
        from product_events
        where titled_name is not null
    ),

    products as (
        select
            event_items.*,
            {% if var("recs_ga4_product_key") == "item_name" %} event_items.item_name
            {% else %} coalesce(event_items.item_id, named_products.item_id)
            {% endif %} as product_id,
            coalesce(named_products.category, event_items.category) as usual_category,
            coalesce(
                event_items.price,
                case when event_items.event_type <> 'purchase' then named_products.price end
            ) as unit_price,
            greatest(event_items.event_timestamp, named_products.first_timestamp) as known_timestamp
        from event_items
        left join named_products on event_items.item_name = named_products.item_name
    )

select
    session_id,
    user_id,
    product_id,
    item_name as product_name,
    usual_category as category,
    event_type,
    {{ recs_from_microseconds("event_timestamp") }} as occurred_at,
    -- A page title is not known to be a product's until some item has carried that name.
    {{ recs_from_microseconds("known_timestamp") }} as known_at,
    false as is_bot,
    cast(quantity as double) as quantity,
    cast(unit_price as double) as unit_price,
    cast(null as string) as unreadable_column,
    cast(null as string) as unreadable_value,
    case
        when repeat_reason is not null
        then repeat_reason
        when product_id is null
        then 'no product_id'
        when event_type = 'purchase' and quantity <= 0
        then 'return'
    end as set_aside_reason
from products
union all
select
    null,
    null,
    null,
    null,
    null,
    event_name,
    null,
    null,
    false,
    null,
    null,
    null,
    null,
    set_aside_reason
from typed_events
where set_aside_reason is not null
