-- One row per window and popular product, whatever the context: the share of groups that hold it.
{{ config(materialized="view") }}

select
    window_key,
    {{ recs_shop_cue() }} as cue_key,
    product_key,
    group_count / window_group_count as score,
    'shop_best_seller' as reason
from {{ ref("int_recs__product_counts") }}
-- Lists are filled in this same order, so the ranks beyond need no rows.
where popularity_rank <= {{ var("recs_list_length") }}
