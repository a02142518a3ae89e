-- One row, once the nightly tables may change. A rerun has the last build's data and lists, and
-- leaves an earlier build to roll back to.
{{ config(post_hook="{{ recs_open_publication() }}") }}

select
    guards.build_id,
    coalesce(
        last.build_number = build.build_number - 1
        and last.recipe = build.recipe
        and last.data_through is not distinct from build.data_through
        and (select count(change) from {{ ref("int_recs__changes") }}) = 0,
        false
    ) as is_rerun
from {{ ref("int_recs__guards") }} as guards
cross join {{ ref("int_recs__this_build") }} as build
left join {{ ref("int_recs__past_builds") }} as last on last.is_last
