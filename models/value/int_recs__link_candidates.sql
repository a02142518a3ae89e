-- One row per purchase window and pair of products, lower key first, that could be a link: bought
-- together well above chance, and not substitutes. Dearer checks are then made on these few alone.
with
    windows as (select * from {{ ref("int_recs__windows") }} where training_window != 'random'),

    product_counts as (
        select
            *,
            partner_count / nullif(window_partner_count, 0) as partner_share,
            sum(power(partner_count / nullif(window_partner_count, 0), 2)) over (
                partition by window_key
            ) as self_pair_share
        from {{ ref("int_recs__product_counts") }}
    ),

    -- A published link has to be right. A crediting link only adds to a total, where a missed link
    -- loses all its value and a false one earns only if some model happens to show it.
    standards as (
        select
            windows.window_key,
            windows.training_window,
            case when windows.training_window = 'crediting' then 0.5e0 else 0.1e0 end
            / nullif(count(*) * (count(*) - 1) / 2, 0) as false_discovery_step,
            case
                when windows.training_window = 'crediting'
                then least(2, {{ var("recs_min_link_customers") }})
                else {{ var("recs_min_link_customers") }}
            end as min_customer_count
        from windows
        inner join product_counts on windows.window_key = product_counts.window_key
        where windows.signal = 'purchase'
        group by windows.window_key, windows.training_window
    ),

    pairs as (
        select
            counts.window_key,
            counts.low_key,
            counts.high_key,
            counts.pair_count,
            lows.group_count as low_count,
            highs.group_count as high_count,
            -- No product pairs with itself, so a bestseller meets others more than its share
            -- says. The
            -- cap is for a shop built on one product, where this would explain away every
            -- accessory.
            least(
                (1 - lows.self_pair_share) / ((1 - lows.partner_share) * (1 - highs.partner_share)),
                1.2e0
            ) as bestseller_factor,
            lows.partner_share * highs.partner_count * bestseller_factor as expected_count
        from {{ ref("int_recs__pair_counts") }} as counts
        inner join
            product_counts as lows
            on counts.window_key = lows.window_key
            and counts.low_key = lows.product_key
        inner join
            product_counts as highs
            on counts.window_key = highs.window_key
            and counts.high_key = highs.product_key
        where
            counts.window_key in (select window_key from windows)
            and counts.pair_count >= least(2, {{ var("recs_min_link_customers") }})
    ),

    -- The excess as a cosine, so that orders and sessions can be compared.
    measured as (
        select
            *,
            {{ recs_link_evidence("pair_count", "expected_count") }} as evidence,
            (pair_count - expected_count) / sqrt(1e0 * low_count * high_count) as affinity
        from pairs
        where pair_count > expected_count
    ),

    raised as (
        select
            measured.*,
            standards.training_window,
            standards.false_discovery_step,
            standards.min_customer_count,
            count(*) over (partition by measured.window_key)
            * standards.false_discovery_step as widest_p_value
        from measured
        inner join standards on measured.window_key = standards.window_key
        where measured.evidence > 0 and measured.pair_count >= standards.min_customer_count
    ),

    browsed as (
        select measured.*, windows.training_window = 'published' as is_published
        from measured
        inner join windows on measured.window_key = windows.window_key
        where
            windows.signal = 'view'
            and measured.evidence > 4
            and measured.pair_count >= {{ var("recs_min_link_customers") }}
    ),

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
inner join
    traits as lows on raised.window_key = lows.window_key and raised.low_key = lows.product_key
inner join
    traits as highs on raised.window_key = highs.window_key and raised.high_key = highs.product_key
left join
    browsed
    on (raised.training_window = 'published') = browsed.is_published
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
