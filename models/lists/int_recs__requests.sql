-- One row per request and thing that it holds: every product's own list, every known customer's,
-- and every open cart's. Evaluation's windows get product lists too, which the imported rows are
-- scored by.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    products as (
        select runs.run_key, status.product_key
        from {{ ref("int_recs__product_status") }} as status
        inner join runs on status.window_key = runs.window_key
        where runs.study in ('published', 'unruled', 'served') and runs.asked_with = 'products'
    )

select
    run_key,
    cast(product_key as bigint) as request_key,
    'customer' as role,
    cast(null as bigint) as cue_key,
    cast(null as double) as least_score
from products

union all

select run_key, product_key, 'anchor', product_key, null
from products

union all

{% set customers -%}
    (
        select runs.run_key, customers.customer_key as request_key, customers.*
        from {{ ref("int_recs__customers") }} as customers
        inner join runs on customers.window_key = runs.window_key
        where
            runs.asked_with != 'products'
            and (
                runs.study = 'published'
                or (runs.study = 'unruled' and customers.customer_key % {{ recs_unruled_stride() }} = 0)
            )
    )
{%- endset %}
{{ recs_customer_requests(customers, ref("int_recs__personal_offers")) }}

union all

{{
    recs_cart_requests(
        ref("int_recs__carts"),
        "select run_key from runs where study = 'published' and asked_with= 'products'",
    )
}}
