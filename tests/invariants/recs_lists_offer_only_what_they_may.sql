-- Fails on a slot that holds its own anchor or, unless pinned, a product that is not on sale.
-- It runs before the public table is replaced.
select lists.*
from {{ ref("int_recs__product_lists") }} as lists
inner join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
inner join
    {{ ref("int_recs__product_status") }} as status
    on runs.window_key = status.window_key
    and lists.product_key = status.product_key
where
    lists.product_key = lists.anchor_key or not (status.is_recommendable or lists.reason = 'pinned')
