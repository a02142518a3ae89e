-- One row per placement, day, position and reason: how those slots did.
select placement, day, position, reason, {{ recs_result_columns() }}
from {{ ref("int_recs__slot_days") }}
where not is_whole_list
group by placement, day, position, reason
