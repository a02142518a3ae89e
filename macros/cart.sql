{#-
    One list for each whole cart, from the same steps as every other list. `carts` is any relation,
    CTE or bracketed query with cart_id, product_id and, if it has one, customer_id.

    select * from ({{ recs.recs_cart_recommendations(ref("open_carts")) }})
-#}
{% macro recs_cart_recommendations(carts, placement="basket") %}
    {% set placements = (
        recs.recs_placements()
        | selectattr("asked_with", "eq", "products")
        | map(attribute="placement")
        | list
    ) %}
    {% if placement not in placements %}
        {% do exceptions.raise_compiler_error(
            "recs_cart_recommendations: placement must be one of " ~ placements
            | join(", ") ~ "."
        ) %}
    {% endif %}
    {% do recs.recs_refuse_stale_parents() %}
    {% set products = ref("recs", "int_recs__products") %}
    {% set offers = ref("recs", "int_recs__offers") %}
    {% set personal_offers = ref("recs", "int_recs__personal_offers") %}
    {% set fillers = ref("recs", "int_recs__fillers") %}
    {% set run -%}
        select run_key from {{ ref("recs", "int_recs__runs") }} where study = 'published' and placement = '{{ placement }}'
    {%- endset %}
    with
        recs_cart_lines as (
            select
                cart_id,
                trim(cast(product_id as string)) as given_id,
                -- A column of the carts wins over this alias, which stands in where they have none.
                null as customer_id,
                trim(cast(customer_id as string)) as given_customer_id
            from {{ carts }} as carts
        ),

        -- A variant stands for its parent. A cart of unknown products gets the shop's bestsellers.
        recs_cart_products as (
            select
                lines.cart_id as request_key,
                nullif(lines.given_customer_id, '') as customer_id,
                products.product_key
            from recs_cart_lines as lines
            left join
                {{ ref("recs", "int_recs__product_ids") }} as ids
                on lower(lines.given_id) = lower(ids.variant_id)
            left join {{ products }} as products on ids.product_id = products.product_id
            qualify
                row_number() over (
                    partition by lines.cart_id, lines.given_id, lines.given_customer_id
                    order by lines.given_id = ids.variant_id desc, ids.variant_id
                )
                = 1
        ),

        recs_cart_requests as ({{ recs.recs_cart_requests("recs_cart_products", run) }}),

        recs_cart_totals as ({{ recs.recs_totals("recs_cart_requests", offers, personal_offers) }}),

        recs_cart_ranked as ({{ recs.recs_ranked("recs_cart_totals") }}),

        recs_cart_pooled as (
            {{
                recs.recs_pooled(
                    "recs_cart_requests", "recs_cart_ranked", fillers, personal_offers
                )
            }}
        ),

        recs_cart_filled as (
            {{ recs.recs_filled("recs_cart_requests", "recs_cart_ranked", "recs_cart_pooled") }}
        ),

        recs_cart_lists as (
            {{ recs.recs_finished("recs_cart_requests", "recs_cart_filled", offers, fillers) }}
        )

    select
        lists.request_key as cart_id,
        lists.position,
        products.product_id,
        lists.score,
        lists.reason,
        anchors.product_id as anchor_id,
        coalesce(products.product_name, products.product_id) as product_name
    from recs_cart_lists as lists
    inner join {{ products }} as products on lists.product_key = products.product_key
    left join {{ products }} as anchors on lists.anchor_key = anchors.product_key
{% endmacro %}
