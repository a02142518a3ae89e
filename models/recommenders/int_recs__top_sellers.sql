-- One row per window and popular product, whatever the context: the groups that hold it.
select window_key, {{ recs_shop_cue() }} as cue_key, product_key, group_count as score
from {{ ref("int_recs__product_counts") }}
-- Lists are filled in this same order, so the ranks beyond need no rows.
where popularity_rank <= {{ var("recs_list_length") }}
