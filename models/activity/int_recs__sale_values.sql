-- One row per window and product: what one more sale of it counts for. Its value is the usual
-- quantity times its price, or the quantity alone in a shop with no prices at all. What it earns is
-- that or, by recs_objective, its margin.
{% set is_by_margin = var("recs_objective") == "margin" %}

with
    margins as (
        select
            prices.*,
            greatest(0, 1 - products.unit_cost / nullif(prices.unit_price, 0))
            * sign(products.unit_cost * prices.unit_price) as margin_share
        from {{ ref("int_recs__prices") }} as prices
        left join
            {{ ref("int_recs__products") }} as products on prices.product_key = products.product_key
    ),

    shops as (
        select
            window_key,
            count(unit_price) > 0 as has_prices,
            {% if is_by_margin %}
                case
                    when sum(count(margin_share)) over () > 0
                    then median(margin_share)
                    else
                        {{
                            recs_fail(
                                "'recs_objective: a margin needs prices, and a unit_cost in recs_products.'"
                            )
                        }}
                end
            {% else %} 1e0
            {% endif %} as usual_margin_share
        from margins
        group by window_key
    )

select
    margins.window_key,
    margins.product_key,
    case when shops.has_prices then '{{ var("recs_objective") }}' else 'units' end as value_unit,
    margins.usual_quantity
    * case when shops.has_prices then coalesce(margins.unit_price, 0) else 1 end as sale_value,
    sale_value * coalesce(
        {{ "margins.margin_share," if is_by_margin }} shops.usual_margin_share, 0
    ) as earned_value,
    shops.usual_margin_share
from margins
left join shops on margins.window_key = shops.window_key
