-- One row per cart and position: one list for each of ten held-out baskets, as if it were an open
-- cart.
with
    contexts as (
        select case_id as cart_id, product_id
        from {{ ref("recs__evaluation_cases") }}
        where protocol = 'basket' and role = 'context'
    ),

    carts as (
        select *
        from contexts
        where cart_id in (select distinct cart_id from contexts order by cart_id limit 10)
    )

select *
from ({{ recs.recs_cart_recommendations("carts") }}) as lists
order by cart_id, position
