-- One row per product that a GA4 event is about, and one for each event about none.
with
    export as ({{ recs_given_ga4() }}),

    events as (select * from {{ ref("stg_recs__ga4_exports") }}),

    -- A price is in the shopper's own currency. Where those differ, GA4's dollars are the common
    -- one.
    currencies as (
        select
            count(distinct currency) > 1 or coalesce(max(rate) > 2 * min(rate), false) as is_mixed,
            coalesce(
                count(currency) = 0 and min(rate) = 1 and max(rate) = 1, false
            ) as is_in_dollars
        from
            (
                select
                    currency,
                    case
                        when item.price_in_usd >= 1 then nullif(item.price, 0) / item.price_in_usd
                    end as rate
                from (select currency, {{ recs_unnest("items") }} as item from events) as listings
                where item.price > 0
            ) as priced
    ),

    listed_items as (
        select
            event_name = 'purchase' as is_purchase,
            event_name = 'view_item' as is_view,
            {{ recs_ga4_text("item.item_name") }} as item_name,
            {{ recs_ga4_text("item.item_id") }} as item_id,
            {{ recs_ga4_text("item.item_category") }} as item_category,
            case when currencies.is_mixed then item.price_in_usd else item.price end as price,
            count(*) as listing_count,
            min(event_timestamp) as first_timestamp
        from
            (
                select event_name, event_timestamp, {{ recs_unnest("items") }} as item from export
            ) as listings
        cross join currencies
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
                when events.event_name = 'view_item' and events.item_count > 1
                then 'view of a product list'
                when events.event_name = 'page_view' and titled.item_name is null
                then 'view of another page'
                when events.session_id is null
                then 'no session_id'
                when events.event_timestamp is null
                then 'no occurred_at'
                when
                    titled.item_name is null
                    and coalesce({{ recs_array_length("events.items") }}, 0) = 0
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
                -- A thank-you page is reloaded, or its tab opened again days later.
                when
                    event_name = 'purchase'
                    and transaction_id is null
                    and event_timestamp - lag(event_timestamp) over (
                        partition by device_id, event_name, {{ recs_join_key("items") }}
                        order by event_timestamp, session_id
                    )
                    between 1 and 5 * 864e8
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
            case
                when
                    currencies.is_mixed
                    and (event_type != 'purchase' or item.price_in_usd is not null)
                then item.price_in_usd
                else item.price
            end as price,
            case
                when
                    currencies.is_in_dollars
                    or (currencies.is_mixed and item.price_in_usd is not null)
                then 'USD'
                else currency
            end as currency
        from
            (
                select *, {{ recs_unnest("items") }} as item
                from product_events
                where titled_name is null
            ) as with_items
        cross join currencies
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
    currency,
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
    coalesce(event_type, event_name),
    null,
    null,
    false,
    null,
    null,
    null,
    null,
    null,
    set_aside_reason
from typed_events
where set_aside_reason is not null
