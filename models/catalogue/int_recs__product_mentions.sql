-- One row per input and way it describes a product. Everything about products is decided on these
-- few rows, and never line by line.
-- depends_on: {{ ref("stg_recs__checks") }}
with
    mentions as (
        select
            case when set_aside_reason is null then 'order_lines' else 'returns' end as input,
            product_id,
            product_name,
            category,
            sign(unit_price) as price_sign,
            set_aside_reason is null as is_sale,
            min(ordered_at) as known_at,
            count(*) as row_count,
            bit_xor({{ recs_join_key("order_id") }}) as orders_key
        from {{ ref("stg_recs__order_lines") }}
        where set_aside_reason is null or set_aside_reason = 'return'
        group by all
        union all
        select
            'events',
            product_id,
            product_name,
            category,
            sign(unit_price),
            event_type = 'purchase',
            min(known_at),
            count(*),
            bit_xor({{ recs_join_key("session_id") }})
        from {{ ref("stg_recs__events") }}
        where set_aside_reason is null
        group by all
        union all
        select 'products', product_id, null, null, null, false, null, count(*), null
        from {{ ref("stg_recs__products") }}
        where set_aside_reason is null
        group by product_id
        union all
        select distinct
            case when shopify_handle is null then 'parents' else 'handles' end,
            parent_id,
            null,
            null,
            null,
            false,
            null,
            1,
            null
        from {{ ref("stg_recs__products") }}
        where set_aside_reason is null and parent_id is not null
        union all
        -- These refer to products and make none.
        select distinct 'references', product_id, null, null, null, false, null, 0, null
        from
            (
                select product_id
                from {{ ref("stg_recs__answer_key") }}
                union all
                select product_id
                from {{ ref("stg_recs__true_complements") }}
                union all
                select anchor_id
                from {{ ref("stg_recs__true_complements") }}
                union all
                select product_id
                from {{ ref("stg_recs__challengers") }}
                union all
                select anchor_id
                from {{ ref("stg_recs__challengers") }}
                union all
                select product_id
                from {{ ref("stg_recs__overrides") }}
                union all
                select anchor_id
                from {{ ref("stg_recs__overrides") }}
                union all
                select product_id
                from {{ ref("stg_recs__carts") }}
                union all
                select product_id
                from {{ ref("stg_recs__impressions") }}
                union all
                select anchor_id
                from {{ ref("stg_recs__impressions") }}
            ) as referred
    ),

    tidied as (
        select
            *,
            {{ recs_tidy_id(recs_compose_accents("product_id"), ["none", "unknown"]) }} as bare_id
        from mentions
        where product_id is not null
    )

select
    input,
    product_id as given_id,
    -- 0 stands for a deleted product, unless the catalogue has it or the shop counts from there.
    case
        when
            bare_id != '0'
            or bool_or(bare_id = '1' or (bare_id = '0' and input = 'products')) over ()
        then bare_id
    end as tidy_id,
    {{ recs_tidy_text("product_name") }} as product_name,
    {{ recs_tidy_label("category") }} as category,
    is_sale,
    -- In a shop that gives no prices, zero means unknown.
    coalesce(
        is_sale and price_sign <= 0 and max(price_sign) over (partition by input, is_sale) > 0,
        false
    ) as is_free,
    known_at,
    row_count,
    -- Equal for two products that are in just the same orders.
    orders_key
from tidied
