-- One row per purchase window and pair of products, lower key first, that is bought together beyond
-- chance after allowing for the season, for customers' habits and for the number of pairs tried.
with
    scored as (
        select
            *,
            {{ recs_link_evidence("pair_count", "chance_count", "repeat_factor") }}
            as checked_evidence
        from {{ ref("int_recs__pair_checks") }}
        where has_enough_customers
    ),

    -- Benjamini and Hochberg: the kth strongest pair is allowed k steps of p-value, and the last
    -- to meet its allowance sets the bar for all.
    ranked as (
        select
            *,
            false_discovery_step * row_number() over (
                partition by window_key order by checked_evidence desc, low_key, high_key
            ) as allowed_p_value
        from scored
        where checked_evidence > 0
    ),

    allowances as (
        select *, -{{ recs_normal_quantile("allowed_p_value") }} as allowed_evidence from ranked
    )

select
    window_key,
    left_out_count,
    low_key,
    high_key,
    pair_count,
    low_count,
    high_count,
    customer_count,
    repeat_factor,
    chance_count,
    min(case when checked_evidence >= allowed_evidence then allowed_evidence end) over (
        partition by window_key
    ) as required_evidence
from allowances
qualify checked_evidence >= required_evidence
