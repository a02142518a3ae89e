-- One row per run, case and place: the best that its anchors and its customer offer.
{{ recs_ranked(ref("int_recs__case_totals")) }}
