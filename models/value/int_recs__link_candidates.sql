-- One row per purchase window and pair of products, lower key first, that could be a link: bought
-- together well above chance, and not substitutes. Dearer checks are then made on these few alone.
-- Look-ups are outer joins, or the planner may join them to each other on the window alone.
with
    product_counts as (select * from {{ ref("int_recs__product_counts") }}),

    totals as (
        select
            window_key,
            count(*) * (count(*) - 1) / 2 as possible_pair_count,
            sum(power(partner_count / nullif(window_partner_count, 0), 2)) as self_pair_share
        from product_counts
        group by window_key
    ),

    -- A published link has to be right. A crediting link only adds to a total, where a missed link
    -- loses all its value and a false one earns only if some model happens to show it.
    windows as (
        select
            windows.window_key,
            windows.signal,
            windows.training_window,
            totals.self_pair_share,
            case when windows.training_window = 'crediting' then 0.5e0 else 0.1e0 end
            / nullif(totals.possible_pair_count, 0) as false_discovery_step,
            case
                when windows.training_window = 'crediting'
                then least(2, {{ var("recs_min_link_customers") }})
                else {{ var("recs_min_link_customers") }}
            end as min_customer_count
        from {{ ref("int_recs__windows") }} as windows
        inner join totals on windows.window_key = totals.window_key
        where windows.training_window != 'random'
    ),

    frequent_pairs as (
        select windows.*, counts.low_key, counts.high_key, counts.pair_count
        from {{ ref("int_recs__pair_counts") }} as counts
        inner join windows on counts.window_key = windows.window_key
        where
            counts.pair_count >= windows.min_customer_count
            and (
                counts.pair_count >= {{ var("recs_min_pair_count") }}
                or windows.training_window = 'crediting'
            )
    ),

    pairs as (
        select
            frequent_pairs.*,
            lows.group_count as low_count,
            highs.group_count as high_count,
            -- No product pairs with itself, so a bestseller meets others more than its share says.
            -- The cap is for a shop built on one product, where this would explain away everything.
            least(
                (1 - frequent_pairs.self_pair_share)
                / (1 - lows.partner_count / lows.window_partner_count)
                / (1 - highs.partner_count / highs.window_partner_count),
                1.2e0
            ) as bestseller_factor,
            bestseller_factor
            * lows.partner_count
            * highs.partner_count
            / lows.window_partner_count as expected_count
        from frequent_pairs
        left join
            product_counts as lows
            on frequent_pairs.window_key = lows.window_key
            and frequent_pairs.low_key = lows.product_key
        left join
            product_counts as highs
            on frequent_pairs.window_key = highs.window_key
            and frequent_pairs.high_key = highs.product_key
    ),

    measured as (
        select
            *,
            {{ recs_link_evidence("pair_count", "expected_count") }} as evidence,
            -- The excess as a cosine, so that orders and sessions can be compared.
            (pair_count - expected_count) / sqrt(1e0 * low_count * high_count) as affinity
        from pairs
    ),

    raised as (
        select *, false_discovery_step * count(*) over (partition by window_key) as widest_p_value
        from measured
        where signal = 'purchase' and evidence > 0
    ),

    browsed as (select * from measured where signal = 'view' and evidence > 4),

    -- With each window's own prices, so that held-out orders do not reach evaluation.
    traits as (
        select
            prices.window_key,
            traits.product_key,
            traits.category,
            traits.subcategory,
            traits.words,
            prices.unit_price
        from {{ ref("int_recs__product_traits") }} as traits
        inner join
            {{ ref("int_recs__prices") }} as prices on traits.product_key = prices.product_key
    )

select
    raised.window_key,
    raised.training_window,
    raised.low_key,
    raised.high_key,
    raised.pair_count,
    raised.low_count,
    raised.high_count,
    raised.expected_count,
    raised.bestseller_factor,
    lows.unit_price as low_price,
    highs.unit_price as high_price,
    raised.false_discovery_step,
    raised.min_customer_count
from raised
left join
    traits as lows on raised.window_key = lows.window_key and raised.low_key = lows.product_key
left join
    traits as highs on raised.window_key = highs.window_key and raised.high_key = highs.product_key
left join
    browsed
    on (raised.training_window = 'published') = (browsed.training_window = 'published')
    and raised.low_key = browsed.low_key
    and raised.high_key = browsed.high_key
where
    -- Later checks only weaken the evidence, so a pair that fails here would fail there.
    raised.evidence >= -{{ recs_normal_quantile("raised.widest_p_value") }}
    and not {{ recs_is_substitute("lows", "highs") }}
    -- Compared far more often than bought together: shoppers are choosing between them.
    and not (
        (lows.subcategory is null or highs.subcategory is null)
        and coalesce(lows.category = highs.category, true)
        and coalesce(browsed.affinity > 3 * raised.affinity, false)
    )
