-- One row per candidate for a link: the customers behind it, and what chance would give once the
-- season is allowed for.
with
    candidates as (select * from {{ ref("int_recs__link_candidates") }}),

    candidate_products as (
        select window_key, low_key as product_key
        from candidates
        union
        select window_key, high_key as product_key
        from candidates
    ),

    members as (
        select *, year(ended_at) * 12 + month(ended_at) as month_number
        from {{ ref("int_recs__window_products") }}
        where group_size > 1 and window_key in (select window_key from candidates)
    ),

    candidate_members as (
        select members.*
        from members
        semi join
            candidate_products
            on members.window_key = candidate_products.window_key
            and members.product_key = candidate_products.product_key
    ),

    months as (
        select
            window_key,
            month_number,
            product_key,
            cast(sum(group_size - 1) as double) as partner_count,
            sum(sum(group_size - 1)) over (
                partition by window_key, month_number
            ) as month_partner_count
        from members
        group by window_key, month_number, product_key
    ),

    -- Two products that are new or in season at the same time meet more often for that alone.
    seasons as (
        select
            candidates.window_key,
            candidates.low_key,
            candidates.high_key,
            {{
                recs_exact_sum(
                    "lows.partner_count * highs.partner_count / lows.month_partner_count"
                )
            }} as expected_count
        from candidates
        left join
            months as lows
            on candidates.window_key = lows.window_key
            and candidates.low_key = lows.product_key
        left join
            months as highs
            on lows.window_key = highs.window_key
            and lows.month_number = highs.month_number
            and candidates.high_key = highs.product_key
        group by all
    ),

    customer_pairs as (
        select
            lows.window_key,
            lows.product_key as low_key,
            highs.product_key as high_key,
            lows.customer_key,
            count(*) as order_count
        from candidate_members as lows
        inner join
            candidate_members as highs
            on lows.window_key = highs.window_key
            and lows.group_key = highs.group_key
            and lows.product_key < highs.product_key
        semi join
            candidates
            on lows.window_key = candidates.window_key
            and lows.product_key = candidates.low_key
            and highs.product_key = candidates.high_key
        group by all
    ),

    -- A customer who reorders a pair is one piece of evidence, not many. The factor is the variance
    -- of such a count over a Poisson count's: 1 when nobody repeats.
    habits as (
        select
            window_key,
            low_key,
            high_key,
            count(*) as customer_count,
            sum(order_count * order_count) / sum(order_count) as repeat_factor
        from customer_pairs
        group by all
    )

select
    candidates.*,
    habits.customer_count,
    habits.repeat_factor,
    greatest(
        candidates.expected_count, seasons.expected_count * candidates.bestseller_factor
    ) as chance_count,
    habits.customer_count - candidates.left_out_count
    >= candidates.min_customer_count as has_enough_customers
from candidates
inner join
    habits
    on candidates.window_key = habits.window_key
    and candidates.low_key = habits.low_key
    and candidates.high_key = habits.high_key
inner join
    seasons
    on candidates.window_key = seasons.window_key
    and candidates.low_key = seasons.low_key
    and candidates.high_key = seasons.high_key
