-- One row per run on held-out cases, customer of a case and product that their history speaks for
-- or
-- against.
{{ recs_personal_offers("study != 'published'", ref("int_recs__cases")) }}
