-- One row per product: its groups so far in the signal that cold start is judged on, and their
-- daily rate.
with
    judged as (
        select windows.*, periods.first_date
        from {{ ref("int_recs__windows") }} as windows
        inner join {{ ref("int_recs__periods") }} as periods on windows.signal = periods.signal
        where
            windows.training_window = 'published'
            and {{ recs_protocol("windows.signal") }}
            in (select protocol from {{ ref("int_recs__runs") }} where case_set = 'cold')
    )

select
    judged.window_key,
    judged.signal,
    popularity.product_key,
    popularity.group_count as history_count,
    nullif(popularity.group_count, 0) / greatest(
        1,
        1
        + {{
            recs_days_between(
                "greatest(cast(status.first_seen_at as date), judged.first_date)",
                "judged.last_date",
            )
        }}
    ) as daily_rate
from judged
inner join
    {{ ref("int_recs__popularity") }} as popularity on judged.window_key = popularity.window_key
inner join
    {{ ref("int_recs__product_status") }} as status
    on popularity.window_key = status.window_key
    and popularity.product_key = status.product_key
