-- One row per measure of how much data this build has: what it uses, out of what it read.
with
    volumes as (
        select
            input as measure,
            sum(case when set_aside_reason is null then row_count else 0 end) as used_count,
            sum(row_count) as read_count
        from {{ ref("int_recs__outcomes") }}
        group by input
        union all
        select 'products', count(*) - count(set_aside_reason), count(*)
        from {{ ref("stg_recs__products") }}
        having count(*) > 0
        union all
        select 'customers', count(*), null
        from {{ ref("int_recs__customers") }} as customers
        semi join
            {{ ref("int_recs__windows") }} as windows
            on customers.window_key = windows.window_key
            and windows.training_window = 'published'
    )

select
    build.build_id,
    volumes.measure,
    cast(volumes.used_count as bigint) as used_count,
    cast(volumes.read_count as bigint) as read_count,
    case when build.data_through is not null then spans.last_date end as last_date
from volumes
cross join {{ ref("int_recs__this_build") }} as build
left join {{ ref("int_recs__input_spans") }} as spans on volumes.measure = spans.input
