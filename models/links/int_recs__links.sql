-- One row per purchase window, anchor and product that are complements, in both directions: the
-- share of their joint orders that is beyond chance.
with
    tests as (
        select *, round(pair_count - chance_count, 6) as excess_count
        from {{ ref("int_recs__link_tests") }}
    ),

    spokes as (
        select
            window_key,
            low_key as hub_key,
            high_key as product_key,
            low_count as hub_count,
            excess_count
        from tests
        union all
        select
            window_key,
            high_key as hub_key,
            low_key as product_key,
            high_count as hub_count,
            excess_count
        from tests
    ),

    -- Ten a product keeps the next join linear in the catalogue.
    strong_spokes as (
        select *
        from spokes
        qualify
            row_number() over (
                partition by window_key, hub_key order by excess_count desc, product_key
            )
            <= 10
    ),

    -- Two companions of one product meet in its orders without doing anything for each other. Only
    -- the weakest side of a triangle is put down to the other two, or each would remove the rest.
    detours as (
        select
            lows.window_key,
            lows.product_key as low_key,
            highs.product_key as high_key,
            least(lows.excess_count, highs.excess_count) as weaker_excess_count,
            lows.excess_count * highs.excess_count / lows.hub_count as detour_count
        from strong_spokes as lows
        inner join
            strong_spokes as highs
            on lows.window_key = highs.window_key
            and lows.hub_key = highs.hub_key
            and lows.product_key < highs.product_key
    ),

    explained as (
        select tests.*, tests.chance_count + coalesce(detours.detour_count, 0) as expected_count
        from tests
        left join
            detours
            on tests.window_key = detours.window_key
            and tests.low_key = detours.low_key
            and tests.high_key = detours.high_key
            and tests.excess_count < detours.weaker_excess_count
        qualify
            row_number() over (
                partition by tests.window_key, tests.low_key, tests.high_key
                order by detours.detour_count desc nulls last
            )
            = 1
    ),

    links as (
        select
            *,
            -- Ranking picks out lucky pairs, so it adds one customer's worth of chance orders. A
            -- total has no such bias, so crediting is shrunk only where customers repeat.
            (pair_count - expected_count)
            / (pair_count + repeat_factor - left_out_count) as excess_share
        from explained
        where
            {{ recs_link_evidence("pair_count", "expected_count", "repeat_factor") }}
            >= required_evidence
    )

select
    links.window_key,
    case when sides.is_forward then links.low_key else links.high_key end as anchor_key,
    case when sides.is_forward then links.high_key else links.low_key end as product_key,
    links.pair_count,
    links.customer_count,
    links.expected_count,
    case when sides.is_forward then links.low_count else links.high_count end as anchor_count,
    case when sides.is_forward then links.high_count else links.low_count end as product_count,
    links.excess_share
from links
cross join (values (true), (false)) as sides(is_forward)
