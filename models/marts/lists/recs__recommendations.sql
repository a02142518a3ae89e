-- One row per placement, anchor and position.
select * from {{ ref("int_recs__published_slots") }}
