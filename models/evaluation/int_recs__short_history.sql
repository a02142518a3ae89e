-- One row per window, length of history, anchor and product: how often the product is in the
-- anchor's latest few groups. It is the list that the anchor would have if it were that young.
with
    sizes as (
        select window_key, level as history_count
        from {{ ref("int_recs__runs") }}
        where study = 'learning_curve'
    ),

    latest as (
        select
            members.window_key,
            members.product_key as cue_key,
            members.group_key,
            row_number() over (
                partition by members.product_key order by members.ended_at desc, all_groups.group_id
            ) as recency,
            count(*) over (partition by members.product_key) as group_count
        from {{ ref("int_recs__window_products") }} as members
        inner join
            {{ ref("int_recs__groups") }} as all_groups on members.group_key = all_groups.group_key
        where
            members.window_key in (select window_key from sizes)
            and members.product_key in (
                select product_key
                from {{ ref("int_recs__case_products") }}
                where case_set = 'cold' and role = 'context'
            )
        qualify recency <= (select max(history_count) from sizes)
    ),

    counts as (
        select
            latest.window_key,
            sizes.history_count,
            latest.cue_key,
            others.product_key,
            count(*) as score
        from latest
        inner join
            {{ ref("int_recs__group_products") }} as others
            on latest.group_key = others.group_key
            and latest.cue_key != others.product_key
        inner join sizes on sizes.history_count between latest.recency and latest.group_count
        group by all
    )

select counts.*
from counts
inner join
    {{ ref("int_recs__product_counts") }} as products
    on counts.window_key = products.window_key
    and counts.product_key = products.product_key
qualify {{ recs_rank("counts.history_count, counts.cue_key") }} <= {{ recs_longest_list() }}
