-- One row per run, case and place, with bestsellers in the places that were left.
{{
    recs_filled(
        ref("int_recs__case_requests"), ref("int_recs__case_ranked"), ref("int_recs__case_pooled")
    )
}}
