-- One row per window that blend learns in, and product, seen or not: what blend knows of it alone.
with
    windows as (select * from {{ ref("int_recs__windows") }} where has_features),

    counts as (
        select
            *,
            sum(group_weight) over shop as shop_weight,
            sum(current_weight) over shop / sum(group_weight) over shop as current_ratio
        from {{ ref("int_recs__product_counts") }}
        where window_key in (select window_key from windows)
        window shop as (partition by window_key)
    ),

    cosines as (
        select
            pairs.window_key,
            case when sides.is_forward then pairs.low_key else pairs.high_key end as product_key,
            pairs.pair_weight / sqrt((lows.group_weight + 1) * (highs.group_weight + 1)) as cosine
        from {{ ref("int_recs__pair_counts") }} as pairs
        left join
            counts as lows
            on pairs.window_key = lows.window_key
            and pairs.low_key = lows.product_key
        left join
            counts as highs
            on pairs.window_key = highs.window_key
            and pairs.high_key = highs.product_key
        cross join (values (true), (false)) as sides(is_forward)
        where pairs.window_key in (select window_key from windows)
    ),

    totals as (
        select
            window_key,
            product_key,
            {{ recs_exact_sum("cosine") }} as cosine_sum,
            {{ recs_exact_sum("cosine * cosine") }} as square_sum
        from cosines
        group by all
    )

select
    windows.window_key,
    products.product_key,
    kinds.family_key,
    {{ recs_category_cue("products.category") }} as category_key,
    products.category is not null as has_category,
    coalesce(products.is_available, true) as is_available,
    ln(nullif(prices.unit_price, 0)) as log_price,
    counts.popularity_rank,
    counts.partner_count,
    counts.window_partner_count,
    coalesce(counts.group_weight, 0) as group_weight,
    counts.current_ratio,
    counts.group_weight / counts.shop_weight as shop_share,
    counts.group_weight / sum(counts.group_weight) over (
        partition by windows.window_key, kinds.family_key
    ) as family_share,
    ln(100 * (counts.group_weight + 1) / (counts.shop_weight + 1)) as popularity,
    {{
        recs_trend(
            "counts.current_weight", "counts.group_weight", "counts.current_ratio", "0.5e0"
        )
    }} as trend,
    ln(1 + counts.idle_days) as idleness,
    ln(1 + counts.age_days) as age,
    round(ln(coalesce(totals.cosine_sum, 0) + 0.5e0), 6) as reach,
    round(ln(coalesce(totals.square_sum, 0) + 0.05e0), 6) as echo
from {{ ref("int_recs__products") }} as products
cross join windows
left join {{ ref("int_recs__kinds") }} as kinds on products.product_key = kinds.product_key
left join
    {{ ref("int_recs__prices") }} as prices
    on windows.window_key = prices.window_key
    and products.product_key = prices.product_key
left join
    counts on windows.window_key = counts.window_key and products.product_key = counts.product_key
left join
    totals on windows.window_key = totals.window_key and products.product_key = totals.product_key
