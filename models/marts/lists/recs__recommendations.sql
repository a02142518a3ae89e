-- One row per placement, anchor and position.
with
    slots as (
        select
            lists.placement,
            lists.anchor_key,
            lists.position,
            coalesce(exploration.product_key, lists.product_key) as product_key,
            coalesce(exploration.score, lists.score) as score,
            case
                when exploration.product_key is null then lists.reason else 'exploration'
            end as reason
        from {{ ref("int_recs__product_lists") }} as lists
        left join
            {{ ref("int_recs__exploration") }} as exploration
            on lists.placement = exploration.placement
            and lists.anchor_key = exploration.anchor_key
            and lists.position = exploration.position
    )

select
    slots.placement,
    anchors.product_id as anchor_id,
    slots.position,
    products.product_id,
    slots.score,
    slots.reason,
    coalesce(anchors.product_name, anchors.product_id) as anchor_name,
    coalesce(products.product_name, products.product_id) as product_name
from slots
inner join {{ ref("int_recs__products") }} as anchors on slots.anchor_key = anchors.product_key
inner join {{ ref("int_recs__products") }} as products on slots.product_key = products.product_key
