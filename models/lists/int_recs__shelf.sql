-- One row per run and product that it may show: the weight of any boost for every anchor, and the
-- kind that is capped. A model in a study may show anything. A boost that names a product brings it
-- back before its season does.
with
    overrides as (
        select
            run_key,
            product_key,
            bool_or(action = 'block') as is_blocked,
            {{ recs_boost_weight() }} as weight
        from {{ ref("int_recs__run_overrides") }}
        where anchor_key is null
        group by all
    ),

    boosted as (
        select distinct run_key, product_key
        from {{ ref("int_recs__run_overrides") }}
        where action = 'boost' and weight > 1 and is_named
    )

select
    runs.run_key,
    popularity.product_key,
    popularity.popularity_rank,
    popularity.group_share,
    popularity.current_share,
    coalesce(seasons.is_shelf_product, true) as is_shelf_product,
    coalesce(overrides.weight, 1) as weight,
    case when runs.kind_cap is not null then kinds.kind_key end as kind_key
from {{ ref("int_recs__popularity") }} as popularity
inner join {{ ref("int_recs__runs") }} as runs on popularity.window_key = runs.window_key
left join {{ ref("int_recs__kinds") }} as kinds on popularity.product_key = kinds.product_key
left join
    {{ ref("int_recs__seasons") }} as seasons
    on popularity.window_key = seasons.window_key
    and popularity.product_key = seasons.product_key
left join
    {{ ref("int_recs__product_status") }} as status
    on popularity.window_key = status.window_key
    and popularity.product_key = status.product_key
left join
    overrides on runs.run_key = overrides.run_key and popularity.product_key = overrides.product_key
left join boosted on runs.run_key = boosted.run_key and popularity.product_key = boosted.product_key
where
    runs.is_ranked
    and (
        runs.placement is null
        or (
            coalesce(status.is_recommendable, false)
            and not coalesce(overrides.is_blocked, false)
            and (coalesce(seasons.is_in_season, true) or boosted.product_key is not null)
        )
    )
