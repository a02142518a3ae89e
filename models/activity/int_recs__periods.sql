-- One row per signal that has data: the dates it spans, and the last date that evaluation learns
-- from.
with
    spans as (
        select
            'purchase' as signal,
            cast(min(ordered_at) as date) as first_date,
            cast(max(ordered_at) as date) as last_date,
            {{ var("recs_order_holdout_days") }} as holdout_days,
            {{ recs_optional("recs_order_cutoff", "date") }} as given_cutoff
        from {{ ref("int_recs__order_lines") }}

        union all

        select
            'view' as signal,
            cast(min(occurred_at) as date) as first_date,
            cast(max(occurred_at) as date) as last_date,
            {{ var("recs_event_holdout_days") }} as holdout_days,
            {{ recs_optional("recs_event_cutoff", "date") }} as given_cutoff
        from {{ ref("int_recs__events") }}
    )

select
    signals.signal,
    spans.first_date,
    spans.last_date,
    coalesce(
        spans.given_cutoff,
        {{ recs_cutoff_date("spans.first_date", "spans.last_date", "spans.holdout_days") }}
    ) as cutoff_date
from spans as signals
-- Orders made from purchase events keep to the events' calendar.
inner join
    spans
    on spans.signal = case when {{ recs_orders_are_sessions() }} then 'view' else signals.signal end
where signals.last_date is not null
