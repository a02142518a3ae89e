-- One row per run that serves a placement, and anchor that rules out more than itself: by its kind,
-- or by int_recs__bars. The count is of the fillers that it rules out or gives a weight of its own.
with
    fillers as (select * from {{ ref("int_recs__fillers") }}),

    kind_counts as (select run_key, kind_key, count(*) as filler_count from fillers group by all),

    rules as (
        select
            runs.run_key,
            products.product_key as anchor_key,
            products.kind_key,
            false as is_bar,
            kind_counts.filler_count
        from {{ ref("int_recs__products") }} as products
        cross join {{ ref("int_recs__runs") }} as runs
        left join
            kind_counts
            on runs.run_key = kind_counts.run_key
            and products.kind_key = kind_counts.kind_key
        where runs.is_without_substitutes and runs.is_ranked and products.kind_key is not null

        union all

        select pairs.run_key, pairs.anchor_key, null, pairs.is_bar, sign(fillers.place)
        from
            (
                select run_key, anchor_key, product_key, true as is_bar
                from {{ ref("int_recs__bars") }}
                union all
                select run_key, anchor_key, product_key, false
                from {{ ref("int_recs__run_overrides") }}
                where action = 'boost' and anchor_key is not null
            ) as pairs
        left join
            fillers on pairs.run_key = fillers.run_key and pairs.product_key = fillers.product_key
    )

select
    run_key,
    anchor_key,
    max(kind_key) as kind_key,
    bool_or(is_bar) as has_bars,
    cast(coalesce(sum(filler_count), 0) as int) as barred_filler_count
from rules
group by all
