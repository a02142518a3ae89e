-- One row per run, case and position: the list that the model would have shown.
with
    runs as (select * from {{ ref("int_recs__runs") }}),

    popularity as (select * from {{ ref("int_recs__product_counts") }}),

    context as (select * from {{ ref("int_recs__case_products") }} where role = 'context'),

    ranked as (
        select *
        from {{ ref("int_recs__ranked_by_max") }}
        union all
        select *
        from {{ ref("int_recs__ranked_by_sum") }}
    ),

    -- A list's length in bestsellers is enough to fill it, whichever of them it already holds.
    depths as (
        select *, {{ recs_unnest(recs_sequence(1, "list_length + group_size - 1")) }} as depth
        from {{ ref("int_recs__cases") }}
    ),

    fillers as (
        select cases.case_set, cases.case_key, popularity.product_key, popularity.popularity_rank
        from depths as cases
        inner join
            popularity
            on cases.window_key = popularity.window_key
            and cases.depth = popularity.popularity_rank
        anti join
            context
            on cases.case_key = context.case_key
            and popularity.product_key = context.product_key
        qualify
            row_number() over (partition by cases.case_key order by popularity.popularity_rank)
            <= cases.list_length
    ),

    filled as (
        select run_key, case_key, product_key, false as is_filler, place
        from ranked

        union all

        select runs.run_key, fillers.case_key, fillers.product_key, true, fillers.popularity_rank
        from fillers
        inner join runs on fillers.case_set = runs.case_set
        anti join
            ranked
            on runs.run_key = ranked.run_key
            and fillers.case_key = ranked.case_key
            and fillers.product_key = ranked.product_key
    )

select
    filled.run_key,
    filled.case_key,
    cast(
        row_number() over (
            partition by filled.run_key, filled.case_key order by filled.is_filler, filled.place
        ) as int
    ) as position,
    filled.product_key,
    filled.is_filler
from filled
inner join runs on filled.run_key = runs.run_key
qualify position <= runs.list_length
