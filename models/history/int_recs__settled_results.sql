-- One row per stored result of this shop that stands. The last days are judged again, as orders
-- can arrive late.
{% set open_days = 3 %}

select results.*
from {{ recs_kept("results") }} as results
inner join {{ ref("int_recs__this_build") }} as build on results.shop_id = build.shop_id
qualify
    (
        results.day <= least(max(results.day) over (), build.data_through) - {{ open_days }}
        or results.day > build.data_through
    )
    and {{ recs_days_between("results.day", "build.data_through") }}
    <= {{ var("recs_history_days") }}
