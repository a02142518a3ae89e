-- One row per product that is a service added at the checkout: in a shop that ships most things, it
-- needs no shipping and is never bought without something that does. A download sometimes is.
with
    unshipped as (
        select ids.given_id, ids.product_id
        from {{ ref("int_recs__catalogue") }} as catalogue
        inner join
            {{ ref("int_recs__product_ids") }} as ids on catalogue.product_id = ids.product_id
        where
            not catalogue.requires_shipping
            and (select {{ recs_share("requires_shipping") }} from {{ ref("int_recs__catalogue") }})
            > 0.5e0
    ),

    lines as (
        select lines.order_id, lines.product_id as given_id, unshipped.product_id
        from {{ ref("stg_recs__order_lines") }} as lines
        left join unshipped on lines.product_id = unshipped.given_id
        where lines.set_aside_reason is null and (select count(*) from unshipped) > 0
    ),

    orders as (
        select *
        from lines
        where order_id in (select order_id from lines where product_id is not null)
    ),

    companions as (
        select add_ons.product_id, add_ons.order_id, goods.given_id
        from orders as add_ons
        left join orders as goods on add_ons.order_id = goods.order_id and goods.product_id is null
        where add_ons.product_id is not null
    )

select product_id
from companions
group by product_id
-- A kit's own online course goes with that kit, and an add-on with anything.
having
    count(distinct order_id) >= 10 and count(given_id) = count(*) and count(distinct given_id) >= 5
