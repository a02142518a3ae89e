-- One row per published window and product, sold or not: its share of groups and its rank.
select
    windows.window_key,
    status.product_key,
    status.is_recommendable,
    coalesce(counts.group_count, 0) as group_count,
    coalesce(counts.group_count / counts.window_group_count, 0) as group_share,
    cast(
        row_number() over (
            partition by windows.window_key
            order by counts.popularity_rank nulls last, status.product_key
        ) as int
    ) as popularity_rank
from {{ ref("int_recs__windows") }} as windows
cross join {{ ref("int_recs__product_status") }} as status
left join
    {{ ref("int_recs__product_counts") }} as counts
    on windows.window_key = counts.window_key
    and status.product_key = counts.product_key
where windows.training_window = 'published'
