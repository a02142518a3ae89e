-- One row per run, case and product that could be in its list.
{{
    recs_totals(
        ref("int_recs__case_requests"),
        ref("int_recs__case_offers"),
        ref("int_recs__case_personal_offers"),
    )
}}
