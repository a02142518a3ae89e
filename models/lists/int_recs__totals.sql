-- One row per request and product that could be in its list.
{{
    recs_totals(
        ref("int_recs__requests"), ref("int_recs__offers"), ref("int_recs__personal_offers")
    )
}}
