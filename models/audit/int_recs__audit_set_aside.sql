-- One row per input and reason for leaving rows out.
with
    outcomes as (
        select
            'order_lines' as input,
            set_aside_reason,
            case
                when set_aside_reason in ('fee line', 'excluded product', 'zero price')
                then concat_ws(' ', product_id, nullif(product_name, product_id))
            end as item,
            count(*) as row_count,
            min(
                concat_ws(
                    ' ',
                    'order ' || order_id,
                    'product ' || given_id,
                    'at ' || coalesce(cast(ordered_at as string), unreadable_value)
                )
            ) as example
        from {{ ref("int_recs__judged_lines") }}
        where set_aside_reason is not null
        group by all
        union all
        select
            'events',
            set_aside_reason,
            case
                when set_aside_reason in ('fee line', 'excluded product', 'zero price')
                then concat_ws(' ', product_id, nullif(product_name, product_id))
                when set_aside_reason = 'unknown event type'
                then event_type
            end,
            count(*),
            min(
                concat_ws(
                    ' ',
                    event_type,
                    'product ' || given_id,
                    'at ' || coalesce(cast(occurred_at as string), unreadable_value)
                )
            )
        from {{ ref("int_recs__judged_events") }}
        where set_aside_reason is not null
        group by all
        union all
        select
            'products',
            coalesce(
                catalogue.set_aside_reason,
                products.set_aside_reason,
                case when products.given_id is null then 'no product_id' end
            ),
            case
                when catalogue.set_aside_reason is null
                then
                    concat_ws(
                        ' ', products.product_id, nullif(products.product_name, products.product_id)
                    )
            end,
            count(*),
            min(coalesce(catalogue.parent_id, catalogue.product_name))
        from {{ ref("stg_recs__products") }} as catalogue
        left join
            {{ ref("int_recs__product_keys") }} as products
            on catalogue.product_id = products.given_id
        group by all
        union all
        select 'overrides', set_aside_reason, label, count(*), null
        from {{ ref("int_recs__override_rows") }}
        group by all
        union all
        select 'orders', set_aside_reason, null, count(*), null
        from {{ ref("stg_recs__orders") }}
        group by all
        union all
        select 'impressions', set_aside_reason, null, count(*), null
        from {{ ref("stg_recs__impressions") }}
        group by all
        union all
        select 'assignments', set_aside_reason, null, count(*), null
        from {{ ref("stg_recs__assignments") }}
        group by all
        union all
        select
            pairs.input,
            case
                when pairs.set_aside_reason is not null
                then pairs.set_aside_reason
                when anchors.product_key is null or products.product_key is null
                then 'unknown product'
                when
                    pairs.input not in ('answer_key', 'carts')
                    and anchors.product_key = products.product_key
                then 'paired with itself'
            end,
            null,
            count(*),
            min(
                'product ' || case
                    when anchors.product_key is null then pairs.anchor_id else pairs.product_id
                end
            )
        from
            (
                select 'challengers' as input, anchor_id, product_id, set_aside_reason
                from {{ ref("stg_recs__challengers") }}
                union all
                select 'true_complements', anchor_id, product_id, set_aside_reason
                from {{ ref("stg_recs__true_complements") }}
                union all
                select 'answer_key', product_id, product_id, set_aside_reason
                from {{ ref("stg_recs__answer_key") }}
                union all
                select 'carts', product_id, product_id, set_aside_reason
                from {{ ref("stg_recs__carts") }}
            ) as pairs
        left join
            {{ ref("int_recs__product_keys") }} as anchors on pairs.anchor_id = anchors.given_id
        left join
            {{ ref("int_recs__product_keys") }} as products on pairs.product_id = products.given_id
        group by all
    ),

    ranked as (
        select
            *,
            row_number() over (
                partition by input, set_aside_reason order by row_count desc, item nulls last
            ) as item_rank
        from outcomes
        where set_aside_reason is not null
    )

select
    input,
    set_aside_reason as check_name,
    sum(row_count) as row_count,
    -- What the user may want to overrule is listed, and not merely sampled.
    coalesce(
        {{ recs_list_of("case when item_rank <= 100 then nullif(item, '') end") }},
        nullif(min(example), '')
    ) as example
from ranked
group by input, set_aside_reason
