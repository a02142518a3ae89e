-- One row per request and place: the best that its anchors and its customer offer.
{{ recs_ranked(ref("int_recs__totals")) }}
