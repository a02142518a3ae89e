-- One row per simulated order and product, with the reason it was bought. docs/methods.md tells the
-- story that this follows.
with
    products as (select * from {{ ref("demo_recs__products") }}),

    -- The planner knows how many rows a range gives. It takes an unpacked array for one.
    numbers as (select * from range(1, {{ var("recs_demo_orders") }} + 1) as numbers(order_number)),

    hashed as (select *, {{ recs_demo_hash("order", "order_number") }} as order_hash from numbers),

    visits as (
        select
            *,
            case
                when {{ recs_demo_draw("order_hash", "guest") }} > 0.04e0
                then {{ recs_demo_customer(recs_demo_draw("order_hash", "customer")) }}
            end as customer_number,
            -- A normal draw, by Box and Muller, for a log-normal appetite.
            sqrt(-2 * ln({{ recs_demo_draw("order_hash", "radius") }}))
            * cos(2 * pi() * {{ recs_demo_draw("order_hash", "angle") }}) as appetite,
            0.75e0 * {{ var("recs_demo_basket_spread") }} as spread
        from hashed
    ),

    orders as (
        select
            order_number,
            order_hash,
            customer_number,
            {{ recs_demo_hash("customer", "coalesce(customer_number, -order_number)") }}
            as customer_hash,
            cast(
                least(
                    floor(
                        1
                        + 1.75e0 * exp(spread * appetite - spread * spread / 2)
                        + {{ recs_demo_draw("order_hash", "size") }}
                    ),
                    60
                ) as int
            ) as pick_count
        from visits
    ),

    numbered_picks as (
        select *, {{ recs_unnest(recs_sequence(1, "pick_count")) }} as pick_number from orders
    ),

    picks as (
        select *, {{ recs_demo_scramble("order_hash + pick_number", "pick") }} as pick_hash
        from numbered_picks
    ),

    reasons as (
        select
            *,
            case
                when pick_number = 1 and {{ recs_demo_draw("pick_hash", "reason") }} < 0.78e0
                then 'seed'
                when pick_number = 1 or {{ recs_demo_draw("pick_hash", "reason") }} < 0.16e0
                then 'repeat'
                when {{ recs_demo_draw("pick_hash", "reason") }} < 0.21e0
                then 'seed'
                else 'base'
            end as origin
        from picks
    ),

    -- A repeat draws from the customer's hash, so it lands on one of the same two products.
    choices as (
        select
            *,
            case
                when origin = 'repeat'
                then {{ recs_demo_scramble("customer_hash + pick_hash % 2", "habit") }}
                else pick_hash
            end as choice_hash
        from reasons
    ),

    draws as (
        select
            *,
            case
                when
                    origin = 'seed'
                    and pick_number = 1
                    and {{ recs_demo_draw("pick_hash", "follows taste") }} < 0.4e0
                then
                    (
                        {{ recs_demo_draw("customer_hash", "taste") }}
                        + 0.2e0 * {{ recs_demo_draw("choice_hash", "kind") }}
                    )
                    % 1
                else {{ recs_demo_draw("choice_hash", "kind") }}
            end as kind_draw
        from choices
    ),

    wanted as (
        select
            draws.order_number,
            draws.customer_number,
            draws.pick_number,
            draws.pick_hash,
            draws.origin,
            (draws.order_number - 0.5e0) * 546 / {{ var("recs_demo_orders") }} as order_day,
            tickets.kind_number,
            {{
                recs_demo_collection(
                    recs_demo_draw("choice_hash", "collection"), "tickets.collection_count"
                )
            }} as collection_number
        from draws
        left join
            {{ ref("demo_recs__tickets") }} as tickets
            on draws.origin = tickets.pool
            and {{ recs_demo_ticket("draws.kind_draw") }} = tickets.ticket
    ),

    -- Whoever finds their first pick not on sale leaves with the first product, so no order is
    -- lost.
    chosen as (
        select
            wanted.order_number,
            wanted.customer_number,
            wanted.order_day,
            wanted.pick_hash,
            case when products.product_id is null then 'base' else wanted.origin end as origin,
            coalesce(products.kind_number, 1) as kind_number,
            coalesce(products.collection_number, 0) as collection_number
        from wanted
        left join
            products
            on wanted.kind_number = products.kind_number
            and wanted.collection_number = products.collection_number
            and wanted.order_day between products.first_day and products.last_day
        where products.product_id is not null or wanted.pick_number = 1
    ),

    -- Each product also leads to itself, so that one pass gives the picks and their companions.
    outcomes as (
        select kind_number as anchor_kind_number, kind_number, collection_number, 1e0 as take_rate
        from products
        union all
        select anchor_kind_number, kind_number, collection_number, take_rate
        from {{ ref("demo_recs__true_complements") }}
    ),

    bought as (
        select
            chosen.order_number,
            chosen.customer_number,
            chosen.order_day,
            outcomes.kind_number,
            outcomes.collection_number,
            -- A companion that was in the basket anyway is not an extra sale.
            min(
                case
                    when outcomes.kind_number <> chosen.kind_number
                    then 4
                    when chosen.origin = 'seed'
                    then 1
                    when chosen.origin = 'repeat'
                    then 2
                    else 3
                end
            ) as origin_number
        from chosen
        inner join
            outcomes
            on chosen.kind_number = outcomes.anchor_kind_number
            and chosen.collection_number = outcomes.collection_number
        where {{ recs_demo_draw("pick_hash + outcomes.kind_number", "take") }} < outcomes.take_rate
        group by all
    )

select
    'O' || cast(bought.order_number as string) as order_id,
    products.product_id,
    {{ recs_demo_time("bought.order_day") }} as ordered_at,
    'C' || cast(bought.customer_number as string) as customer_id,
    case
        when products.is_consumable and (bought.order_number + bought.kind_number) % 7 = 0
        then 2
        else 1
    end as quantity,
    products.unit_price,
    case
        bought.origin_number
        when 1
        then 'seed'
        when 2
        then 'repeat'
        when 3
        then 'base'
        else 'complement'
    end as origin
from bought
inner join
    products
    on bought.kind_number = products.kind_number
    and bought.collection_number = products.collection_number
