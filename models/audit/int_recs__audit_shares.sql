-- One row per input and reason for not learning from some of it: their share of its rows and sales.
with
    set_aside as (
        select signal, group_id, set_aside_reason
        from {{ ref("int_recs__groups") }}
        where set_aside_reason is not null
    ),

    outcomes as (select * from {{ ref("int_recs__outcomes") }}),

    losses as (
        select input, set_aside_reason as check_name, row_count, sales
        from outcomes
        where set_aside_reason is not null
        union all
        select
            '{{ "events" if recs_orders_are_sessions() else "order_lines" }}',
            'oversized order',
            count(*),
            {{ recs_exact_sum("lines.quantity * lines.unit_price") }}
        from {{ ref("int_recs__order_lines") }} as lines
        semi join set_aside on set_aside.signal = 'purchase' and lines.order_id = set_aside.group_id
        union all
        -- A purchase counts whatever the session that it was made in.
        select
            'events',
            case when set_aside.set_aside_reason = 'bot' then 'bot' else 'crawler' end,
            count(*),
            null
        from {{ ref("int_recs__events") }} as events
        inner join set_aside on set_aside.signal = 'view' and events.session_id = set_aside.group_id
        where events.event_type != 'purchase'
        group by set_aside.set_aside_reason
    ),

    totals as (
        select input, sum(row_count) as row_count, {{ recs_exact_sum("sales") }} as sales
        from outcomes
        group by input
    )

select
    losses.input,
    losses.check_name,
    sum(losses.row_count) / totals.row_count as row_share,
    coalesce({{ recs_exact_sum("losses.sales") }}, 0) / totals.sales as sales_share
from losses
inner join totals on losses.input = totals.input
group by losses.input, losses.check_name, totals.row_count, totals.sales
