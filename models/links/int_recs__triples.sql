-- One row per set of three products, in key order, that is in more orders than its pairs explain.
{% set spoke_count, least_evidence, kit_share = 10, 3.5, 0.8 %}

with
    windows as (
        select window_key
        from {{ ref("int_recs__windows") }}
        where training_window = 'published' and signal = 'purchase'
    ),

    spokes as (
        select links.anchor_key, links.product_key
        from {{ ref("int_recs__links") }} as links
        semi join windows on links.window_key = windows.window_key
        qualify
            {{
                recs_rank(
                    "links.anchor_key",
                    "links.pair_count * links.excess_share",
                    "links.product_key",
                )
            }} <= {{ spoke_count }}
    ),

    members as (
        select members.*
        from {{ ref("int_recs__window_products") }} as members
        semi join windows on members.window_key = windows.window_key
        semi join spokes on members.product_key = spokes.anchor_key
    ),

    -- Where a product's orders differ much in size, any two of its companions meet more often.
    hubs as (
        select
            product_key,
            count(*) as order_count,
            count(*) * sum(power(group_size - 1, 2)) / power(sum(group_size - 1), 2) as size_factor
        from members
        group by all
    ),

    held as (
        select hubs.group_key, hubs.customer_key, spokes.anchor_key, spokes.product_key
        from members as hubs
        inner join spokes on hubs.product_key = spokes.anchor_key
        semi join
            members as others
            on hubs.group_key = others.group_key
            and spokes.product_key = others.product_key
        where hubs.group_size > 2
    ),

    counted as (
        select
            least(lows.anchor_key, lows.product_key) as a,
            greatest(lows.product_key, least(lows.anchor_key, highs.product_key)) as b,
            greatest(lows.anchor_key, highs.product_key) as c,
            count(distinct lows.group_key) as order_count,
            count(distinct lows.customer_key) as customer_count
        from held as lows
        inner join
            held as highs
            on lows.group_key = highs.group_key
            and lows.anchor_key = highs.anchor_key
            and lows.product_key < highs.product_key
        group by all
        having customer_count >= {{ var("recs_min_link_customers") }}
    ),

    substitutes as (
        select substitutes.*
        from {{ ref("int_recs__substitutes") }} as substitutes
        semi join windows on substitutes.window_key = windows.window_key
    ),

    -- Each product in turn, with the pair that it is not in.
    sides as (
        select
            counted.*,
            case turns.turn when 1 then a when 2 then b else c end as hub_key,
            case turns.turn when 1 then b else a end as low_key,
            case turns.turn when 3 then b else c end as high_key
        from counted
        cross join (values (1), (2), (3)) as turns(turn)
    ),

    weighed as (
        select
            sides.a,
            sides.b,
            sides.c,
            sides.order_count,
            sides.customer_count,
            pairs.pair_count,
            hubs.size_factor / hubs.order_count / pairs.pair_count as hub_factor,
            substitutes.product_key is not null
            or coalesce(lows.kind_key = highs.kind_key, false) as is_substitute,
            min(pairs.pair_count) over set_of_three as fewest,
            max(pairs.pair_count) over set_of_three as most,
            sum(pairs.pair_count) over set_of_three as total
        from sides
        cross join windows
        inner join
            {{ ref("int_recs__pair_counts") }} as pairs
            on windows.window_key = pairs.window_key
            and sides.low_key = pairs.low_key
            and sides.high_key = pairs.high_key
        left join hubs on sides.hub_key = hubs.product_key
        left join {{ ref("int_recs__kinds") }} as lows on sides.low_key = lows.product_key
        left join {{ ref("int_recs__kinds") }} as highs on sides.high_key = highs.product_key
        left join
            substitutes
            on sides.low_key = substitutes.anchor_key
            and sides.high_key = substitutes.product_key
        window set_of_three as (partition by sides.a, sides.b, sides.c)
    ),

    -- Two add-ons of one product meet in its orders by chance: its two pairs, over its orders.
    expected as (
        select
            a,
            b,
            c,
            order_count,
            customer_count,
            most,
            least(
                fewest, max(hub_factor * fewest * most * (total - fewest - most))
            ) as expected_count
        from weighed
        group by a, b, c, order_count, customer_count, fewest, most
        having count(*) = 3 and not bool_or(is_substitute)
    )

select a as first_key, b as second_key, c as third_key, order_count, expected_count
from expected
where
    {{ recs_link_evidence("order_count", "expected_count", "order_count / customer_count") }}
    >= {{ least_evidence }}
    -- A kit's pairs hardly sell without the third, so nothing can be beyond them.
    or order_count >= {{ kit_share }} * most
