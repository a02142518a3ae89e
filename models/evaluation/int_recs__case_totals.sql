-- One row per run, case and product that is offered to it.
{{
    recs_totals(
        ref("int_recs__case_requests"),
        ref("int_recs__case_offers"),
        ref("int_recs__case_personal_offers"),
    )
}}
