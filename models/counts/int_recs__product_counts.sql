-- One row per window and product seen in it: in how many groups, when, and beside how many other
-- products. In the weights, recent and small groups count for more.
with
    -- The weights are worked out once for each day and size, and not for each line.
    days as (
        select window_key, product_key, age_days, group_size, count(*) as group_count
        from {{ ref("int_recs__window_products") }}
        group by all
    ),

    counts as (
        select
            window_key,
            product_key,
            cast(sum(days.group_count) as bigint) as group_count,
            cast(sum(days.group_count * (group_size - 1)) as bigint) as partner_count,
            sum(
                days.group_count * {{ recs_group_weight("age_days", "group_size") }}
            ) as group_weight,
            sum(
                days.group_count * {{ recs_current_weight("age_days", "group_size") }}
            ) as current_weight,
            sum(
                days.group_count * {{ recs_company_weight("age_days", "group_size") }}
            ) as company_weight,
            sum(case when group_size = 1 then days.group_count else 0 end) as alone_count,
            sum(case when age_days < 14 then days.group_count else 0 end) as fortnight_count,
            sum(case when age_days < 28 then days.group_count else 0 end) as month_count,
            min(age_days) as idle_days,
            max(age_days) as age_days
        from days
        group by window_key, product_key
    ),

    totals as (
        select
            window_key,
            count(*) as window_group_count,
            sum({{ recs_company_weight("age_days", "group_size") }}) as window_company_weight
        from {{ ref("int_recs__window_groups") }}
        where group_size > 0
        group by all
    )

select
    counts.*,
    totals.window_group_count,
    counts.company_weight / totals.window_company_weight as current_share,
    cast(
        sum(counts.partner_count) over (partition by counts.window_key) as bigint
    ) as window_partner_count,
    cast(
        row_number() over (
            partition by counts.window_key order by counts.group_count desc, counts.product_key
        ) as int
    ) as popularity_rank
from counts
inner join totals on counts.window_key = totals.window_key
