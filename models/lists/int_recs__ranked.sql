-- One row per request and place: the best that its anchors and its customer offer.
{{
    recs_ranked(
        ref("int_recs__requests"),
        ref("int_recs__totals"),
        ref("int_recs__offers"),
        ref("int_recs__personal_offers"),
    )
}}
