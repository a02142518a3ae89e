-- One row per row of the order input, typed, with what recs_orders says of its order.
{% set joined %}
    with
        lines as ({{ recs_given("order_lines") }}),

        -- The latest export has the latest status.
        orders as (
            select * from {{ ref("stg_recs__orders") }}
            where set_aside_reason is null
            qualify row_number() over (partition by order_id order by file_number desc, status, currency, discount) = 1
        )

    select
        {% for name in ["customer_id", "ordered_at", "status", "currency", "store_id", "unreadable_column", "unreadable_value"] %}
            coalesce(lines.{{ name }}, orders.{{ name }}) as {{ name }},
        {% endfor %}
        -- An order's discount is shared among its lines by their value.
        coalesce(
            lines.discount,
            orders.discount * lines.unit_price * coalesce(lines.quantity, 1)
            / nullif({{ recs_exact_sum("lines.unit_price * coalesce(lines.quantity, 1)", over="over (partition by lines.file_number, lines.order_id)") }}, 0)
        ) as discount,
        lines.order_id, lines.product_id, lines.product_name, lines.category, lines.quantity,
        lines.unit_price, lines.line_total, lines.file_number, lines.set_aside_reason
    from lines
    left join orders on lines.order_id = orders.order_id
{% endset %}

{{ recs_read("order_lines", joined if var("recs_orders") else none) }}
{% if var("recs_orders") %} {{ config(materialized="table") }} {% endif %}
