-- One row per thing that the shop lists, shows or sells: its product key, or why it is no product.
{% set ids_and_name = [
    "usual.product_id",
    "usual.variant_id",
    "coalesce(catalogue.product_name, usual.usual_name)",
] %}

with
    mentions as (
        select
            ids.product_id,
            ids.variant_id,
            mentions.input,
            mentions.product_name,
            mentions.category,
            mentions.is_sale,
            mentions.is_free,
            mentions.is_free or mentions.input = 'returns' as is_doubtful,
            mentions.known_at,
            mentions.row_count
        from {{ ref("int_recs__product_mentions") }} as mentions
        inner join {{ ref("int_recs__product_ids") }} as ids on mentions.given_id = ids.given_id
        where mentions.input in ('order_lines', 'returns', 'events', 'products')
    ),

    -- Free and returned lines often have a note such as "damaged" for a name, so they count last.
    counted as (
        select
            *,
            sum(row_count) over (partition by product_id, is_doubtful, product_name) as name_count,
            sum(row_count) over (partition by product_id, is_doubtful, category) as category_count
        from mentions
    ),

    usual as (
        select
            *,
            {{ recs_commonest("product_name", "product_id", "is_doubtful,  name_count desc") }}
            as usual_name,
            {{ recs_commonest("category", "product_id", "is_doubtful,  category_count desc") }}
            as usual_category
        from counted
    ),

    described as (
        select
            usual.product_id,
            coalesce(min(catalogue.product_name), min(usual.usual_name)) as product_name,
            coalesce(min(catalogue.category), min(usual.usual_category)) as category,
            coalesce(bool_or(catalogue.is_gift_card), false) as is_gift_card,
            bool_or(usual.is_free)
            and not bool_or(usual.is_sale and not usual.is_free)
            and min(catalogue.catalogue_price) is null as is_only_free,
            min(usual.known_at) filter (where not usual.is_doubtful) as known_at,
            bool_and(usual.input = 'returns') as is_only_returned,
            bool_or(
                {{
                    recs_is_listed(
                        "recs_excluded_products",
                        ids_and_name,
                    )
                }}
            ) as is_excluded,
            bool_or(
                {{
                    recs_is_listed(
                        "recs_included_products",
                        ids_and_name,
                    )
                }}
            ) as is_included
        from usual
        left join
            {{ ref("int_recs__catalogue") }} as catalogue on usual.product_id = catalogue.product_id
        group by usual.product_id
    ),

    judged as (
        select
            product_id,
            product_name,
            category,
            known_at,
            is_included,
            case
                when is_excluded
                then 'excluded product'
                when
                    not is_included
                    and (
                        is_gift_card
                        or product_id in (select product_id from {{ ref("int_recs__add_ons") }})
                        or {{ recs_is_fee("coalesce(product_name, product_id)") }}
                    )
                then 'fee line'
                when is_only_returned
                then 'return'
                when is_only_free and not is_included
                then 'zero price'
            end as set_aside_reason
        from described
    )

select
    *,
    case
        when set_aside_reason is null
        then cast(row_number() over (partition by set_aside_reason order by product_id) as int)
    end as product_key
from judged
