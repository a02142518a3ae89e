-- One row per run, case and bestseller that could fill its list, if that is short.
{{
    recs_pooled(
        ref("int_recs__case_requests"),
        ref("int_recs__case_ranked"),
        ref("int_recs__case_fillers"),
        ref("int_recs__case_personal_offers"),
    )
}}
