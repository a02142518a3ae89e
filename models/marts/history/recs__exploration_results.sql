-- One row per placement and new product that has had a trial: how its slots did.
select
    placement,
    trial_id as product_id,
    min(day) as first_day,
    max(day) as last_day,
    {{ recs_result_columns() }}
from {{ ref("int_recs__slot_days") }}
where trial_id is not null
group by placement, trial_id
