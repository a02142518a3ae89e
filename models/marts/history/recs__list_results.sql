-- One row per placement and day: how the lists then in force did.
with
    results as (
        select placement, day, {{ recs_result_columns("is_whole_list") }}
        from {{ ref("int_recs__slot_days") }}
        group by placement, day
    ),

    falls as (
        select
            placement,
            day,
            max(usual_rate) filter (where rate = 'hit') as usual_hit_rate,
            max(usual_rate) filter (where rate = 'click') as usual_click_rate,
            bool_or(is_fall) as is_fall
        from {{ ref("int_recs__falls") }}
        group by all
    )

select *
from results
left join falls using (placement, day)
