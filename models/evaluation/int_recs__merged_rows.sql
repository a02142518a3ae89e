-- One row per run of imported rows, case and position: what a storefront can show a cart from the
-- import files alone, which hold no filler. A product stands at its best row, and fallbacks last.
with
    runs as (
        select
            imported.run_key,
            imported.case_set,
            imported.list_length,
            served.run_key as served_run_key
        from {{ ref("int_recs__runs") }} as imported
        inner join {{ ref("int_recs__runs") }} as served on imported.placement = served.placement
        where imported.study = 'imported' and served.study = 'served'
    ),

    context as (select * from {{ ref("int_recs__case_products") }} where role = 'context'),

    named as (
        select
            runs.run_key,
            runs.list_length,
            context.case_key,
            lists.product_key,
            lists.score,
            case
                when lists.reason = 'pinned'
                then 1
                when lists.reason in ('inherited', 'exploration')
                then 3
                else 2
            end as step
        from context
        inner join runs on context.case_set = runs.case_set
        inner join
            {{ ref("int_recs__product_lists") }} as lists
            on runs.served_run_key = lists.run_key
            and context.product_key = lists.anchor_key
        where not {{ recs_is_filler("lists.reason") }}
        qualify
            row_number() over (
                partition by runs.run_key, context.case_key, lists.product_key
                order by step, lists.score desc
            )
            = 1
    )

select
    named.run_key,
    named.case_key,
    cast(
        {{
            recs_rank(
                "named.run_key, named.case_key", "named.score", "named.product_key", "named.step"
            )
        }} as int
    ) as position,
    named.product_key
from named
anti join context on named.case_key = context.case_key and named.product_key = context.product_key
qualify position <= named.list_length
