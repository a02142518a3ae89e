-- One row per true link: buying the anchor makes a shopper add the product, with chance take_rate.
with
    products as (
        select products.*, kinds.kind_name
        from {{ ref("demo_recs__products") }} as products
        inner join
            {{ ref("demo_recs__kinds") }} as kinds on products.kind_number = kinds.kind_number
    )

select
    anchors.product_id as anchor_id,
    companions.product_id,
    least(links.take_rate * {{ var("recs_demo_link_strength") }}, 1e0) as take_rate,
    anchors.kind_number as anchor_kind_number,
    companions.kind_number,
    anchors.collection_number
from {{ ref("demo_recs__kind_links") }} as links
inner join products as anchors on links.anchor_name = anchors.kind_name
inner join
    products as companions
    on links.companion_name = companions.kind_name
    and anchors.collection_number = companions.collection_number
where {{ var("recs_demo_link_strength") }} > 0
