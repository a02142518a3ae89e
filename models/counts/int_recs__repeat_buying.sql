-- One row per window that blend learns in, and product seen in it: how far people come back to it.
with
    -- Only a customer who came back at all had the chance to repeat.
    history as (
        select
            history.*,
            {{ recs_days_between("history.first_on", "history.last_on") }} as span_days,
            history.first_on < customers.last_on as has_returned,
            -- A customer's first group can hold no repeat.
            {{ recs_summable("history.group_count * (1 - 1e0 / customers.group_count)") }}
            as chance_count
        from {{ ref("int_recs__customer_products") }} as history
        inner join
            {{ ref("int_recs__customers") }} as customers
            on history.window_key = customers.window_key
            and history.customer_key = customers.customer_key
        where customers.group_count > 1
    ),

    repeats as (
        select
            window_key,
            product_key,
            count(*) filter (where span_days > 0) as repeat_buyer_count,
            count(*) filter (where has_returned) as returning_buyer_count,
            sum(span_days) / sum(group_count - 1) filter (where span_days > 0) as cycle_days,
            sum(group_count - 1) as repeat_count,
            {{ recs_exact_sum("chance_count") }} as chance_count
        from history
        group by all
    ),

    buyers as (
        select window_key, product_key, count(*) as buyer_count
        from {{ ref("int_recs__customer_products") }}
        group by all
    )

select
    counts.window_key,
    counts.product_key,
    buyers.buyer_count,
    repeats.repeat_buyer_count,
    repeats.returning_buyer_count,
    repeats.cycle_days,
    -- High for coffee and nothing for a kettle. A product with few buyers takes the shop's rate.
    (
        coalesce(repeats.repeat_count, 0)
        + 10
        * sum(repeats.repeat_count) over shop
        / (1 + {{ recs_exact_sum("repeats.chance_count", over="over shop") }})
    )
    / (coalesce(repeats.chance_count, 0) + 10) as repeat_rate
from {{ ref("int_recs__product_counts") }} as counts
left join
    repeats on counts.window_key = repeats.window_key and counts.product_key = repeats.product_key
left join
    buyers on counts.window_key = buyers.window_key and counts.product_key = buyers.product_key
where
    counts.window_key in (select window_key from {{ ref("int_recs__windows") }} where has_features)
window shop as (partition by counts.window_key)
