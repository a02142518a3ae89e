-- One row per run on held-out cases, and place among what fills its lists. A model in a study is
-- filled with what training saw most of, after its own rows if they are the same for every request.
with
    runs as (select * from {{ ref("int_recs__runs") }} where case_set is not null),

    scores as ({{ recs_run_scores(["shop"], "runs") }})

select *
from {{ ref("int_recs__fillers") }}
where run_key in (select run_key from runs)

union all

select
    runs.run_key,
    cast(
        {{ recs_rank("runs.run_key", "coalesce(scores.score, 0)", "popularity.popularity_rank") }}
        as int
    ) as place,
    popularity.product_key,
    popularity.popularity_rank,
    null,
    coalesce(scores.score, 0),
    0,
    case when scores.score is null then 'shop_best_seller' else 'model' end
from {{ ref("int_recs__popularity") }} as popularity
inner join runs on popularity.window_key = runs.window_key
left join scores on runs.run_key = scores.run_key and popularity.product_key = scores.product_key
where
    runs.placement is null
    and (
        scores.score is not null
        or (popularity.group_count > 0 and popularity.popularity_rank <= runs.filler_count)
    )
qualify place <= runs.filler_count
