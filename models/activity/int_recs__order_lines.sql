-- One row per valid purchase line. Without order lines, a session's purchases are its order.
-- depends_on: {{ ref("int_recs__products") }}
{{ config(materialized="view") }}

{% if not recs_orders_are_sessions() %}
    select
        order_id,
        customer_id,
        product_key,
        ordered_at,
        coalesce(quantity, 1e0) as quantity,
        unit_price
    from {{ ref("int_recs__judged_lines") }}
    where set_aside_reason is null
{% else %}
    select
        session_id as order_id,
        user_id as customer_id,
        product_key,
        occurred_at as ordered_at,
        coalesce(quantity, 1e0) as quantity,
        unit_price
    from {{ ref("int_recs__judged_events") }}
    where set_aside_reason is null and event_type = 'purchase'
{% endif %}
