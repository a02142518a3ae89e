-- One row per order and per session: whose it is, its side of the cutoff, and why it is set aside.
with
    sizes as (
        select group_key, cast(count(*) as int) as group_size
        from {{ ref("int_recs__group_products") }}
        group by all
    ),

    session_spans as (
        select
            {{ recs_join_key("'session|' || session_id") }} as group_key,
            session_id as group_id,
            max(user_id) as customer_id,
            min(occurred_at) as started_at,
            max(occurred_at) as ended_at,
            bool_or(is_bot) as is_bot
        from {{ ref("int_recs__events") }}
        group by session_id
    ),

    sessions as (
        select
            'view' as signal,
            spans.group_key,
            spans.group_id,
            spans.customer_id,
            spans.started_at,
            spans.ended_at,
            coalesce(sizes.group_size, 0) as group_size,
            case
                when spans.is_bot
                then 'bot'
                when sizes.group_size > {{ var("recs_max_session_size") }}
                then 'oversized'
            end as set_aside_reason
        from session_spans as spans
        left join sizes on spans.group_key = sizes.group_key
    ),

    order_spans as (
        select
            {{ recs_join_key("order_id") }} as group_key,
            order_id as group_id,
            max(customer_id) as customer_id,
            min(ordered_at) as started_at,
            max(ordered_at) as ended_at
        from {{ ref("int_recs__order_lines") }}
        group by order_id
    ),

    automated_orders as (
        select group_id
        from sessions
        where {{ recs_orders_are_sessions() }} and set_aside_reason is not null
    ),

    orders as (
        select
            'purchase' as signal,
            spans.group_key,
            spans.group_id,
            spans.customer_id,
            spans.started_at,
            spans.ended_at,
            sizes.group_size,
            case
                when automated_orders.group_id is not null
                then 'bot'
                when sizes.group_size > {{ var("recs_max_order_size") }}
                then 'oversized'
            end as set_aside_reason
        from order_spans as spans
        inner join sizes on spans.group_key = sizes.group_key
        left join automated_orders on spans.group_id = automated_orders.group_id
    ),

    all_groups as (
        select *
        from orders
        union all
        select *
        from sessions
    )

select
    all_groups.*,
    -- Each guest is a customer of their own.
    case
        when all_groups.customer_id is null
        then all_groups.group_key
        else {{ recs_customer_key("all_groups.customer_id") }}
    end as customer_key,
    case
        when cast(all_groups.ended_at as date) <= periods.cutoff_date
        then 'training'
        when cast(all_groups.started_at as date) > periods.cutoff_date
        then 'holdout'
        else 'straddling'
    end as period
from all_groups
inner join {{ ref("int_recs__periods") }} as periods on all_groups.signal = periods.signal
