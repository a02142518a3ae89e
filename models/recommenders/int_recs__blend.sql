-- One row per window, cue and product: blend's lists, and each customer's own history. A case's
-- scores are summed, and the total is then raised by the share `boost`.
{{ config(materialized="view") }}

with
    -- Published lists are the same for everyone, and a guest never comes back.
    known_groups as (
        select *
        from {{ ref("int_recs__window_products") }}
        where customer_key != group_key and {{ recs_is_run_in("window_key", "blend") }}
    ),

    customers as (
        select
            window_key,
            customer_key,
            count(*) as group_count,
            sum({{ recs_recency("age_days") }}) as recency
        from {{ ref("int_recs__window_groups") }}
        where group_size > 0
        group by all
    ),

    habits as (
        select
            window_key,
            customer_key,
            product_key,
            count(*) as group_count,
            sum({{ recs_recency("age_days") }}) as recency
        from known_groups
        group by all
    ),

    history as (
        select
            habits.*,
            habits.recency / (customers.recency + 3) as group_share,
            -- A customer's first group can hold no repeat.
            habits.group_count * (1 - 1 / customers.group_count) as chance_count
        from habits
        inner join
            customers
            on habits.window_key = customers.window_key
            and habits.customer_key = customers.customer_key
    ),

    repeats as (
        select
            window_key,
            product_key,
            sum(group_count - 1) as repeat_count,
            sum(chance_count) as chance_count
        from history
        group by all
    ),

    -- History counts as far as people come back to the product: much for coffee, not at all for a
    -- kettle. A product with few buyers takes the shop's rate.
    repeat_rates as (
        select
            window_key,
            product_key,
            (
                repeat_count
                + 10
                * sum(repeat_count) over (partition by window_key)
                / (1 + sum(chance_count) over (partition by window_key))
            )
            / (chance_count + 10) as repeat_rate
        from repeats
    )

select window_key, cue_key, product_key, score, 0e0 as boost
from {{ ref("int_recs__blend_lists") }}

union all

select
    history.window_key,
    history.customer_key as cue_key,
    history.product_key,
    rates.repeat_rate * history.group_share * history.group_share as score,
    2 * sqrt(rates.repeat_rate * history.recency) as boost
from history
inner join
    repeat_rates as rates
    on history.window_key = rates.window_key
    and history.product_key = rates.product_key
where rates.repeat_rate > 0
