-- One row per request and bestseller that could fill its list, if that is short.
{{
    recs_pooled(
        ref("int_recs__requests"),
        ref("int_recs__ranked"),
        ref("int_recs__fillers"),
        ref("int_recs__personal_offers"),
    )
}}
