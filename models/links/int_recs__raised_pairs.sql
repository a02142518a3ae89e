-- One row per window and pair of products, lower key first, that meets well above chance. Dearer
-- checks are then made on these few alone.
-- Look-ups are outer joins, or the planner may join them to each other on the window alone.
with
    product_counts as (select * from {{ ref("int_recs__product_counts") }}),

    totals as (
        select
            window_key,
            count(*) * (count(*) - 1) / 2 as possible_pair_count,
            {{ recs_exact_sum("power(partner_count / nullif(window_partner_count, 0), 2)") }}
            as self_pair_share
        from product_counts
        group by window_key
    ),

    -- A published link has to be right. A crediting link only adds to a total, where a missed link
    -- loses all its value and a false one earns only if some model happens to show it.
    windows as (
        select
            windows.window_key,
            windows.signal,
            totals.self_pair_share,
            windows.is_crediting,
            case when is_crediting then 0.5e0 else 0.1e0 end
            / nullif(totals.possible_pair_count, 0) as false_discovery_step,
            -- An order that a link credits holds the pair, and must not count as evidence for it.
            case when is_crediting then 1 else 0 end as left_out_count,
            case
                when is_crediting
                then least(2, {{ var("recs_min_link_customers") }})
                else {{ var("recs_min_link_customers") }}
            end as min_customer_count
        from {{ ref("int_recs__windows") }} as windows
        inner join totals on windows.window_key = totals.window_key
        where
            windows.has_links
            or windows.window_key in (select view_window_key from {{ ref("int_recs__windows") }})
    ),

    frequent_pairs as (
        select
            windows.*,
            counts.low_key,
            counts.high_key,
            counts.pair_count - windows.left_out_count as pair_count
        from {{ ref("int_recs__pair_counts") }} as counts
        inner join windows on counts.window_key = windows.window_key
        where
            counts.pair_count - windows.left_out_count >= windows.min_customer_count
            and (counts.pair_count >= {{ var("recs_min_pair_count") }} or windows.is_crediting)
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
            window_key,
            signal,
            low_key,
            high_key,
            pair_count,
            low_count,
            high_count,
            expected_count,
            bestseller_factor,
            false_discovery_step,
            left_out_count,
            min_customer_count,
            {{ recs_link_evidence("pair_count", "expected_count") }} as evidence,
            -- The excess as a cosine, so that orders and sessions can be compared.
            (pair_count - expected_count) / sqrt(1e0 * low_count * high_count) as affinity
        from pairs
    ),

    raised as (
        select *, false_discovery_step * count(*) over (partition by window_key) as widest_p_value
        from measured
        where evidence > 0
    )

select *
from raised
-- Later checks only weaken the evidence, so a pair of orders that fails here would fail there.
where
    evidence
    >= case when signal = 'view' then 4 else -{{ recs_normal_quantile("widest_p_value") }} end
