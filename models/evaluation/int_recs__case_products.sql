-- One row per case and product: shown to the models as context, or hidden from them as a target.
with
    ordered as (
        select
            cases.case_key,
            cases.case_set,
            cases.protocol,
            cases.started_on,
            members.product_key,
            {{
                recs_test_place(
                    "cases.case_key", "cases.case_id", "members", "products.product_id"
                )
            }} as place
        from {{ ref("int_recs__cases") }} as cases
        inner join
            {{ ref("int_recs__group_products") }} as members on cases.group_key = members.group_key
        inner join
            {{ ref("int_recs__products") }} as products
            on members.product_key = products.product_key
    )

select
    case_key,
    case_set,
    started_on,
    product_key,
    -- A basket hides its first product. A session shows only its first, and so does cold start,
    -- which asks what one product's list is worth.
    case
        when case_set = 'next_order'
        then 'target'
        when (place = 1) = (protocol = 'session' or case_set = 'cold')
        then 'context'
        else 'target'
    end as role
from ordered
