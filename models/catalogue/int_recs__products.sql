-- One row per product. It waits for every input's checks, so a fault stops all that follows.
-- depends_on: {{ ref("int_recs__input_spans") }}, {{ ref("int_recs__overrides") }}
-- depends_on: {{ ref("int_recs__challengers") }}, {{ ref("int_recs__assignments") }}
-- depends_on: {{ ref("int_recs__answer_key") }}
{{ config(post_hook="{{ recs_check_product_count() }}") }}

-- The price on display, for products that have no other.
with
    shown_prices as (
        select products.product_key, median(events.unit_price) as unit_price
        from {{ ref("stg_recs__events") }} as events
        inner join
            {{ ref("int_recs__product_keys") }} as products on events.product_id = products.given_id
        where events.set_aside_reason is null and events.unit_price > 0
        group by products.product_key
    )

select
    candidates.product_key,
    candidates.product_id,
    candidates.product_name,
    candidates.category,
    catalogue.subcategory,
    catalogue.catalogue_price,
    shown_prices.unit_price as shown_price,
    catalogue.is_consumable,
    catalogue.is_available,
    catalogue.launched_at,
    catalogue.product_id is not null as is_in_catalogue,
    catalogue.shopify_handle,
    catalogue.shopify_title
from {{ ref("int_recs__product_candidates") }} as candidates
left join
    {{ ref("int_recs__catalogue") }} as catalogue on candidates.product_id = catalogue.product_id
left join shown_prices on candidates.product_key = shown_prices.product_key
where candidates.product_key is not null
