-- One row per row of recs_impressions, typed.
{{ recs_read("impressions") }}
