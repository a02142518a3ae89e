-- One row per run that serves a placement, and anchor that rules out more than itself: by its kind,
-- or by int_recs__bars. The count is of the fillers that it rules out.
with
    fillers as (select * from {{ ref("int_recs__fillers") }}),

    kind_counts as (select run_key, kind_key, count(*) as filler_count from fillers group by all),

    rules as (
        select
            runs.run_key,
            products.product_key as anchor_key,
            products.kind_key,
            kind_counts.filler_count
        from {{ ref("int_recs__kinds") }} as products
        cross join {{ ref("int_recs__runs") }} as runs
        left join
            kind_counts
            on runs.run_key = kind_counts.run_key
            and products.kind_key = kind_counts.kind_key
        where runs.is_without_substitutes and runs.is_ranked and products.kind_key is not null

        union all

        select bars.run_key, bars.anchor_key, null, sign(fillers.popularity_rank)
        from {{ ref("int_recs__bars") }} as bars
        left join
            fillers on bars.run_key = fillers.run_key and bars.product_key = fillers.product_key
    )

select
    run_key,
    anchor_key,
    max(kind_key) as kind_key,
    cast(coalesce(sum(filler_count), 0) as int) as barred_filler_count
from rules
group by all
