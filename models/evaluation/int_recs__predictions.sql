-- One row per run, case and position: the list that would have been shown.
with
    finished as (
        {{
            recs_finished(
                ref("int_recs__case_requests"),
                ref("int_recs__case_filled"),
                ref("int_recs__case_offers"),
                ref("int_recs__case_fillers"),
            )
        }}
    )

select
    run_key,
    request_key as case_key,
    position,
    product_key,
    {{ recs_is_filler("reason") }} as is_filler
from finished

union all

select run_key, case_key, position, product_key, false
from {{ ref("int_recs__merged_rows") }}
