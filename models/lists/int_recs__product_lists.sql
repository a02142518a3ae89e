-- One row per run, anchor product and position: the rows that a shop imports.
select
    lists.run_key,
    anchors.product_key as anchor_key,
    lists.position,
    coalesce(exploration.product_key, lists.product_key) as product_key,
    coalesce(exploration.score, lists.score) as score,
    case when exploration.product_key is null then lists.reason else 'exploration' end as reason
from {{ ref("int_recs__lists") }} as lists
inner join {{ ref("int_recs__products") }} as anchors on lists.request_key = anchors.product_key
left join
    {{ ref("int_recs__exploration") }} as exploration
    on lists.run_key = exploration.run_key
    and lists.request_key = exploration.anchor_key
    and lists.position = exploration.position
