-- One row per row of the order input, typed, with the reason if it is not a purchase.
{{
    config(
        post_hook=[
            "{{ recs_check_input('order_lines') }}",
            "{{ recs_check_whole_ids('order_lines', ['order_id', 'customer_id', 'product_id']) }}",
        ]
    )
}}

{% if recs_is_reading() and not (var("recs_order_lines") or var("recs_events") or recs_is_demo()) %}
    {% do recs_stop(
        "order_lines",
        "there is nothing to learn from. Set recs_order_lines or recs_events under vars, to a file or to a relation such as \"{{ ref('my_shop', 'order_lines') }}\".",
    ) %}
{% endif %}

with
    lines as (
        {% if var("recs_order_format") == "shopify" and var("recs_order_lines") %}
            select * from {{ ref("stg_recs__shopify_orders") }}
        {% else %}{{ recs_read("order_lines") }}
        {% endif %}
    )

select
    order_id,
    customer_id,
    product_id,
    product_name,
    category,
    ordered_at,
    quantity,
    coalesce(unit_price, line_total / nullif(coalesce(quantity, 1), 0)) as unit_price,
    unreadable_column,
    unreadable_value,
    coalesce(set_aside_reason, case when quantity <= 0 then 'return' end) as set_aside_reason
from lines
