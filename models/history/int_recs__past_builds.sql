-- One row per earlier build or rollback of this shop, and the time in which its lists were in
-- force.
select
    builds.*,
    row_number() over (order by builds.build_number desc) = 1 as is_last,
    coalesce(
        min(builds.in_force_at) over (
            order by builds.build_number desc rows between unbounded preceding and 1 preceding
        ),
        timestamp '9999-01-01'
    ) as in_force_until
from {{ recs_kept("builds") }} as builds
semi join {{ ref("int_recs__shop") }} as shop on builds.shop_id = shop.shop_id
