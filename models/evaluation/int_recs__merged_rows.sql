-- One row per run of imported rows, case and position: what a storefront can show a cart from the
-- per-product rows alone. It has no scores and no customer, so a product stands at its best position.
with
    runs as (
        select imported.run_key, imported.case_set, imported.list_length, served.run_key as served_run_key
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
            bool_and({{ recs_is_filler("lists.reason") }}) as is_filler,
            coalesce(min(lists.position) filter (where not {{ recs_is_filler("lists.reason") }}), min(lists.position)) as best_position,
            count(*) as anchor_count
        from context
        inner join runs on context.case_set = runs.case_set
        inner join {{ ref("int_recs__product_lists") }} as lists on runs.served_run_key = lists.run_key and context.product_key = lists.anchor_key
        group by all
    )

select
    named.run_key,
    named.case_key,
    cast(row_number() over (partition by named.run_key, named.case_key order by named.is_filler, named.best_position, named.anchor_count desc, named.product_key) as int) as position,
    named.product_key,
    named.is_filler
from named
anti join context on named.case_key = context.case_key and named.product_key = context.product_key
qualify position <= named.list_length
