-- One row per order id that is more than one order, customer, store and moment: which of those
-- orders it is. Tills restart their numbers and stores share them, while an order is one
-- customer's one visit.
{% set longest_pause = "interval 2 hours" %}

with
    lines as (
        select
            order_id,
            customer_id,
            store_id,
            ordered_at,
            {{ recs_join_key("order_id") }} as order_key
        from {{ ref("stg_recs__typed_lines") }}
        where set_aside_reason is null
    ),

    -- Hashes keep text out of the one step that sees every order.
    suspects as (
        select order_key
        from lines
        group by order_key
        having
            max(ordered_at) > min(ordered_at) + {{ longest_pause }}
            {% for name in ["customer_id", "store_id"] %}
                {% set key = (
                    "case when "
                    ~ name
                    ~ " is not null then "
                    ~ recs_join_key(name)
                    ~ " end"
                ) %} or min({{ key }}) < max({{ key }})
            {% endfor %}
    ),

    moments as (
        select distinct order_id, customer_id, store_id, ordered_at
        from lines
        semi join suspects on lines.order_key = suspects.order_key
        -- One id for everything is the wrong column, and is refused further down.
        where (select min(order_key) < max(order_key) from lines)
    ),

    -- A line with no customer goes with the only one named at that moment. A marketplace's order
    -- may span stores, so those part only guests.
    owned as (
        select
            *,
            coalesce(
                'customer ' || customer_id,
                case
                    when min(customer_id) over moment = max(customer_id) over moment
                    then 'customer ' || min(customer_id) over moment
                end,
                'store ' || store_id,
                ''
            ) as owner
        from moments
        window moment as (partition by order_id, store_id, ordered_at)
    ),

    started as (
        select
            *,
            case
                when
                    coalesce(
                        ordered_at
                        > lag(ordered_at) over (partition by order_id, owner order by ordered_at)
                        + {{ longest_pause }},
                        true
                    )
                then ordered_at
            end as start_at
        from owned
    ),

    visits as (
        select
            *, max(start_at) over (partition by order_id, owner order by ordered_at) as started_at
        from started
    ),

    numbered as (
        select
            *, dense_rank() over (partition by order_id order by started_at, owner) as visit_number
        from visits
    )

select {{ recs_moment_key("numbered") }} as moment_key, order_id, visit_number
from numbered
qualify max(visit_number) over (partition by order_id) > 1
