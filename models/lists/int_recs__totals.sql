-- One row per request and product that is offered to it.
{{
    recs_totals(
        ref("int_recs__requests"), ref("int_recs__offers"), ref("int_recs__personal_offers")
    )
}}
