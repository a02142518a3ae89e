-- One row per run, case and position: what the product shown there turned out to be.
with
    complements as (
        select distinct order_id, product_key
        from {{ ref("int_recs__answer_key") }}
        where origin = 'complement'
    ),

    owned as (
        select cases.case_key, history.product_key
        from {{ ref("int_recs__cases") }} as cases
        inner join
            {{ ref("int_recs__customer_products") }} as history
            on cases.window_key = history.window_key
            and cases.customer_key = history.customer_key
    )

select
    predictions.*,
    targets.product_key is not null as is_hit,
    case when cases.protocol = 'basket' then owned.product_key is not null end as is_owned,
    coalesce(
        popularity.popularity_rank <= {{ var("recs_bestseller_count") }}, false
    ) as is_bestseller,
    coalesce(session_products.is_purchased, false) as is_purchased,
    targets.product_key is not null and complements.product_key is not null as is_complement_hit
from {{ ref("int_recs__predictions") }} as predictions
inner join {{ ref("int_recs__cases") }} as cases on predictions.case_key = cases.case_key
left join
    {{ ref("int_recs__case_products") }} as targets
    on predictions.case_key = targets.case_key
    and predictions.product_key = targets.product_key
left join
    owned on predictions.case_key = owned.case_key and predictions.product_key = owned.product_key
left join
    {{ ref("int_recs__product_counts") }} as popularity
    on cases.window_key = popularity.window_key
    and predictions.product_key = popularity.product_key
left join
    {{ ref("int_recs__session_products") }} as session_products
    on cases.group_key = session_products.group_key
    and predictions.product_key = session_products.product_key
left join
    complements
    on cases.case_id = complements.order_id
    and predictions.product_key = complements.product_key
