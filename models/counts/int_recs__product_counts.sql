-- One row per window and product seen in it: in how many groups, and beside how many other
-- products. The weights are the same two figures with recent and small groups counting for more.
with
    counts as (
        select
            window_key,
            product_key,
            count(*) as group_count,
            cast(sum(group_size - 1) as bigint) as partner_count,
            sum({{ recs_group_weight("age_days", "group_size") }}) as group_weight,
            sum(
                {{ recs_group_weight("age_days", "group_size") }} * (group_size - 1)
            ) as partner_weight
        from {{ ref("int_recs__window_products") }}
        group by all
    ),

    totals as (
        select window_key, count(*) as window_group_count
        from {{ ref("int_recs__window_groups") }}
        where group_size > 0
        group by all
    )

select
    counts.*,
    totals.window_group_count,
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
