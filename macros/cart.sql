{#-
    One list for each whole cart, under the same exclusions, overrides and fallbacks as the
    published lists. `carts` is any relation, CTE or bracketed query with cart_id and product_id.

    select * from ({{ recs.recs_cart_recommendations(ref("open_carts")) }})
-#}
{% macro recs_cart_recommendations(carts, placement="basket") %}
    {% if placement not in ("basket", "bought_together", "product_page") %}
        {% do exceptions.raise_compiler_error(
            "recs_cart_recommendations: placement must be basket, bought_together or product_page."
        ) %}
    {% endif %}
    with
        recs_cart_lines as (
            select distinct cart_id, trim(cast(product_id as string)) as given_id
            from {{ carts }} as carts
        ),

        -- A variant stands for its parent. A cart of unknown products gets the shop's bestsellers.
        recs_cart_members as (
            select
                placements.placement_key,
                lines.cart_id as list_id,
                products.product_key,
                true as is_anchor
            from recs_cart_lines as lines
            inner join
                {{ ref("recs", "int_recs__placements") }} as placements
                on placements.placement = '{{ placement }}'
            left join
                {{ ref("recs", "int_recs__product_ids") }} as ids
                on lower(lines.given_id) = lower(ids.variant_id)
            left join
                {{ ref("recs", "int_recs__products") }} as products
                on ids.product_id = products.product_id
            qualify
                row_number() over (
                    partition by lines.cart_id, lines.given_id
                    order by lines.given_id = ids.variant_id desc, ids.variant_id
                )
                = 1
        ),

        recs_cart_lists as ({{ recs.recs_lists("recs_cart_members") }})

    select
        lists.list_id as cart_id,
        lists.position,
        products.product_id,
        lists.score,
        lists.reason,
        anchors.product_id as anchor_id,
        coalesce(products.product_name, products.product_id) as product_name
    from recs_cart_lists as lists
    inner join
        {{ ref("recs", "int_recs__products") }} as products
        on lists.product_key = products.product_key
    left join
        {{ ref("recs", "int_recs__products") }} as anchors on lists.anchor_key = anchors.product_key
{% endmacro %}
