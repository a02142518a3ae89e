-- One row per order that the design or the readout needs. A very large order counts here, since
-- its revenue is as real as any.
{% set revenue %}
    lines.quantity * coalesce(
        lines.unit_price, products.catalogue_price, case when period.has_prices then 0 else 1 end
    )
{% endset %}

select
    max(
        case when lines.customer_id is not null then {{ recs_join_key("lines.customer_id") }} end
    ) as customer_key,
    min(lines.ordered_at) as ordered_at,
    {{ recs_exact_sum(revenue) }} as revenue,
    sign(count(test_products.product_key)) as attached_count,
    min(lines.product_key) < max(lines.product_key)
    and count(*) <= {{ var("recs_max_order_size") }} as is_basket
from {{ ref("int_recs__order_lines") }} as lines
inner join {{ ref("int_recs__products") }} as products on lines.product_key = products.product_key
cross join {{ ref("int_recs__test_period") }} as period
left join
    {{ ref("int_recs__test_products") }} as test_products
    on lines.product_key = test_products.product_key
where lines.ordered_at >= period.rehearsal_starts_on - {{ recs_prior_days() }}
group by {{ recs_join_key("lines.order_id") }}
