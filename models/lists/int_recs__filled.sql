-- One row per request and place, with bestsellers in the places that were left.
{{ recs_filled(ref("int_recs__requests"), ref("int_recs__ranked"), ref("int_recs__pooled")) }}
