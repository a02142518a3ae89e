-- One row per placement, day, position, reason and source of results: later orders, or impressions.
select
    results.placement,
    results.day,
    results.position,
    results.reason,
    results.trial_id,
    results.position = 0 as is_whole_list,
    results.case_count,
    results.hit_count,
    null as impression_count,
    null as click_count,
    null as order_count
from {{ ref("int_recs__next_results") }} as results
semi join {{ ref("int_recs__shop") }} as shop on results.shop_id = shop.shop_id

union all

select
    placement,
    day,
    position,
    reason,
    case when reason = 'exploration' then product_id end as trial_id,
    false,
    null,
    null,
    cast(sum(impression_count) as bigint),
    cast(sum(click_count) as bigint),
    cast(sum(order_count) as bigint)
from {{ ref("int_recs__impressions") }}
group by placement, day, position, reason, trial_id
