-- One row per product. It waits for every input's checks, so a fault stops all that follows.
-- depends_on: {{ ref("int_recs__input_spans") }}, {{ ref("int_recs__overrides") }}
-- depends_on: {{ ref("int_recs__challengers") }}, {{ ref("int_recs__assignments") }}
-- depends_on: {{ ref("int_recs__answer_key") }}, {{ ref("int_recs__carts") }}
{{ config(post_hook="{{ recs_check_product_count() }}") }}

select
    candidates.product_key,
    candidates.product_id,
    candidates.product_name,
    candidates.category,
    catalogue.subcategory,
    catalogue.catalogue_price,
    catalogue.brand,
    catalogue.tags,
    catalogue.unit_cost,
    catalogue.stock,
    catalogue.is_consumable,
    -- Shopify's and WooCommerce's exports list all that the shop has.
    case
        when catalogue.product_id is not null
        then catalogue.is_available
        when
            (
                select count(coalesce(shopify_handle, woocommerce_id))
                from {{ ref("int_recs__catalogue") }}
            )
            > 0
        then false
    end as is_available,
    catalogue.launched_at,
    candidates.known_at,
    catalogue.product_id is not null as is_in_catalogue,
    catalogue.shopify_handle,
    catalogue.woocommerce_id,
    catalogue.woocommerce_sku
from {{ ref("int_recs__product_candidates") }} as candidates
left join
    {{ ref("int_recs__catalogue") }} as catalogue on candidates.product_id = catalogue.product_id
where candidates.product_key is not null
