-- One row per remembered build and measure of its data.
select volumes.*
from {{ recs_kept("volumes") }} as volumes
semi join {{ ref("int_recs__next_builds") }} as builds on volumes.build_id = builds.build_id
anti join {{ ref("int_recs__this_build") }} as build on volumes.build_id = build.build_id

union all

select *
from {{ ref("int_recs__input_volumes") }}
