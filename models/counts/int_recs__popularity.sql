-- One row per window of some run, and product, seen or not: its share of all groups and of the
-- latest, and the rank that breaks every tie.
select
    windows.window_key,
    products.product_key,
    coalesce(counts.group_count, 0) as group_count,
    coalesce(counts.group_count / counts.window_group_count, 0) as group_share,
    coalesce(counts.current_share, 0) as current_share,
    cast(
        row_number() over (
            partition by windows.window_key
            order by counts.popularity_rank nulls last, products.product_key
        ) as int
    ) as popularity_rank
from (select distinct window_key from {{ ref("int_recs__runs") }}) as windows
cross join {{ ref("int_recs__products") }} as products
left join
    {{ ref("int_recs__product_counts") }} as counts
    on windows.window_key = counts.window_key
    and products.product_key = counts.product_key
