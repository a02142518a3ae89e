-- One row per build or rollback that is remembered, this one included. A real shop ends the demo.
{% set build_count = 2000 %}

select builds.*
from {{ recs_kept("builds") }} as builds
cross join {{ ref("int_recs__this_build") }} as build
where
    builds.build_number > build.build_number - {{ build_count }}
    and builds.shop_id in (build.shop_id, nullif(builds.shop_id, 'demo'))

union all

select *
from {{ ref("int_recs__this_build") }}
