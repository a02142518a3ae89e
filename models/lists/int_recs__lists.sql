-- One row per request and position: the finished list, before new products get their slots.
{{
    recs_finished(
        ref("int_recs__requests"),
        ref("int_recs__filled"),
        ref("int_recs__offers"),
        ref("int_recs__fillers"),
    )
}}
