-- One row per protocol that has data: its split, what fell on each side, and the settings in force.
with
    sides as (
        select
            signal,
            count(*) filter (
                where set_aside_reason is null and period = 'training'
            ) as training_count,
            count(*) filter (
                where set_aside_reason is null and period = 'holdout'
            ) as holdout_count,
            count(*) filter (
                where set_aside_reason is null and period = 'straddling'
            ) as straddling_count,
            count(set_aside_reason) as set_aside_count
        from {{ ref("int_recs__groups") }}
        where group_size > 0
        group by all
    ),

    cases as (
        select case_set, count(*) as case_count from {{ ref("int_recs__cases") }} group by all
    ),

    supported as (
        select
            windows.signal,
            count(distinct pairs.anchor_key) filter (
                where windows.training_window = 'published'
            ) as product_count,
            count(distinct pairs.anchor_key) filter (
                where windows.training_window = 'evaluation'
            ) as training_product_count
        from {{ ref("int_recs__pairs") }} as pairs
        inner join
            {{ ref("int_recs__windows") }} as windows on pairs.window_key = windows.window_key
        group by windows.signal
    )

select
    {{ recs_protocol("sides.signal") }} as protocol,
    sides.signal,
    periods.first_date,
    periods.cutoff_date,
    periods.last_date,
    sides.training_count,
    sides.holdout_count,
    sides.straddling_count,
    sides.set_aside_count,
    coalesce(cases.case_count, 0) as case_count,
    (select count(*) from {{ ref("int_recs__products") }}) as product_count,
    coalesce(supported.product_count, 0) as supported_product_count,
    coalesce(supported.training_product_count, 0) as training_supported_product_count,
    case
        when periods.first_date = periods.last_date
        then
            'No comparison: the data has one date or none, which is too little history to split by time.'
        when sides.training_count = 0
        then
            'No comparison: nothing falls on or before the cutoff, so there is nothing to learn from.'
        when sides.holdout_count = 0
        then 'No comparison: there is too little history to hold any out after the cutoff.'
        when cases.case_count is null
        then 'No comparison: nothing after the cutoff holds two or more products.'
    end as note,
    case
        when sides.signal = 'view'
        then {{ var("recs_product_page_length") }}
        else {{ var("recs_list_length") }}
    end as list_length,
    case
        when sides.signal = 'view'
        then {{ var("recs_max_session_size") }}
        else {{ var("recs_max_order_size") }}
    end as max_group_size,
    {{ var("recs_min_pair_count") }} as min_pair_count,
    {{ var("recs_support_floor") }} as support_floor,
    settings.is_simulated,
    settings.currency
from sides
cross join {{ ref("stg_recs__settings") }} as settings
inner join {{ ref("int_recs__periods") }} as periods on sides.signal = periods.signal
left join cases on {{ recs_protocol("sides.signal") }} = cases.case_set
left join supported on sides.signal = supported.signal
