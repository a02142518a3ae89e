-- One row per anchor: its two best complements as a bundle, by the revenue that its orders left
-- behind.
with
    add_ons as (
        select
            anchors.product_id as anchor_id,
            anchors.product_name as anchor_name,
            anchors.unit_price as anchor_price,
            products.product_name,
            products.unit_price,
            -- The anchor's orders without the add-on, taken up at the rate that the anchor
            -- already causes.
            rules.pair_count
            * (1 - rules.confidence)
            * rules.excess_share
            * products.unit_price as revenue_left,
            row_number() over (
                partition by rules.anchor_id order by revenue_left desc, rules.product_id
            ) as place
        from {{ ref("recs__rules") }} as rules
        inner join {{ ref("recs__products") }} as anchors on rules.anchor_id = anchors.product_id
        inner join {{ ref("recs__products") }} as products on rules.product_id = products.product_id
        where
            rules.is_complement
            and anchors.is_recommendable
            and products.is_recommendable
            and anchors.unit_price >= products.unit_price
    )

select
    anchor_name,
    max(product_name) filter (where place = 1) as first_add_on,
    max(product_name) filter (where place = 2) as second_add_on,
    anchor_price + sum(unit_price) as bundle_price,
    sum(revenue_left) as revenue_left
from add_ons
where place <= 2
group by anchor_id, anchor_name, anchor_price
order by sum(add_ons.revenue_left) desc, anchor_id
limit 50
