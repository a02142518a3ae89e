-- One row per window and group that it learns from.
{{ config(materialized="view") }}

with
    kept_groups as (
        select all_groups.*, random_holdout.group_key is not null as is_random_holdout
        from {{ ref("int_recs__groups") }} as all_groups
        left join
            {{ ref("int_recs__random_holdout") }} as random_holdout
            on all_groups.group_key = random_holdout.group_key
        where all_groups.set_aside_reason is null
    )

select
    windows.window_key,
    kept_groups.group_key,
    kept_groups.customer_key,
    kept_groups.group_size,
    kept_groups.ended_at,
    cast({{ recs_days_between("kept_groups.ended_at", "windows.last_date") }} as int) as age_days
from kept_groups
inner join {{ ref("int_recs__windows") }} as windows on kept_groups.signal = windows.signal
where
    case
        windows.training_window
        when 'published'
        then true
        when 'evaluation'
        then kept_groups.period = 'training'
        when 'crediting'
        then kept_groups.period = 'holdout'
        when 'random'
        then not kept_groups.is_random_holdout
    end
