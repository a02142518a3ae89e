-- One row per run that serves a placement, and place among the bestsellers that fill its lists.
with
    runs as (
        select * from {{ ref("int_recs__runs") }} where placement is not null and filler_count > 0
    ),

    scores as ({{ recs_run_scores(["shop"], "runs", is_served=true) }}),

    scored as (
        select
            shelf.run_key,
            shelf.product_key,
            shelf.popularity_rank,
            shelf.kind_key,
            -- A model that is the same for every request is its own filler.
            case
                when runs.cue = 'shop'
                then coalesce(scores.score, shelf.group_share)
                else shelf.current_share
            end
            * shelf.weight as filler_score,

            runs.filler_count
        from {{ ref("int_recs__shelf") }} as shelf
        inner join runs on shelf.run_key = runs.run_key
        left join
            scores on shelf.run_key = scores.run_key and shelf.product_key = scores.product_key
        where shelf.is_shelf_product
        qualify
            {{
                recs_fits_kind(
                    "shelf.kind_key",
                    recs_rank(
                        "shelf.run_key, shelf.kind_key", "filler_score", "shelf.popularity_rank"
                    ),
                )
            }}
    )

select
    run_key,
    cast({{ recs_rank("run_key", "filler_score") }} as int) as place,
    product_key,
    popularity_rank,
    kind_key,
    filler_score as score,
    0 as offer_rank,
    'shop_best_seller' as reason
from scored
qualify place <= filler_count
