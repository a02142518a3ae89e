-- YAML reads 00101 as the number 65, so such an id needs quotes.
{{ config(severity="warn") }} select * from {{ ref("int_recs__unmatched_settings") }}
