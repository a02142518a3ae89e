-- One row per run that serves a placement, and bestseller that fills its lists. A spare has no
-- place: it is there for the lists whose fences rule out the others.
{% set spare_count = 50 %}

with
    runs as (
        select * from {{ ref("int_recs__runs") }} where placement is not null and filler_count > 0
    ),

    scores as ({{ recs_run_scores(["shop"], "runs", is_served=true) }}),

    scored as (
        select
            shelf.run_key,
            0 as fence_key,
            shelf.product_key,
            shelf.popularity_rank,
            shelf.kind_key,
            -- A model that is the same for every request is its own filler.
            case
                when runs.cue = 'shop'
                then coalesce(scores.score, shelf.group_share)
                else shelf.current_share
            end
            * shelf.weight as score,
            runs.filler_count
        from {{ ref("int_recs__shelf") }} as shelf
        inner join runs on shelf.run_key = runs.run_key
        left join
            scores on shelf.run_key = scores.run_key and shelf.product_key = scores.product_key
        where shelf.is_shelf_product
    ),

    fences as (select distinct run_key, fence_key, is_only from {{ ref("int_recs__fences") }}),

    members as (select * from {{ ref("int_recs__fence_products") }}),

    {% set spare -%}
        scored.run_key, fences.fence_key, scored.product_key, scored.popularity_rank, scored.kind_key, scored.score, {{ spare_count }}
    {%- endset %}
    allowed as (
        select *
        from scored
        union all
        select {{ spare }}
        from fences
        inner join members on fences.fence_key = members.fence_key
        inner join
            scored on fences.run_key = scored.run_key and members.product_key = scored.product_key
        where fences.is_only
        union all
        select {{ spare }}
        from fences
        inner join scored on fences.run_key = scored.run_key
        anti join
            members
            on fences.fence_key = members.fence_key
            and scored.product_key = members.product_key
        where not fences.is_only
    ),

    -- Under a cap on brands, each brand needs a choice of kinds, and no brand may take every place.
    varied as (
        {{ recs_within_kind_cap("allowed", "fence_key") }}
        union all
        select allowed.*
        from allowed
        left join
            {{ ref("int_recs__brands") }} as brands on allowed.product_key = brands.product_key
        where allowed.run_key in {{ recs_brand_capped_runs() }}
        qualify
            brands.brand_key is null
            or {{ recs_rank("run_key, fence_key, brand_key") }} <= 3 * {{ recs_longest_list() }}
    ),

    placed as (
        select *, cast({{ recs_rank("run_key, fence_key") }} as int) as place
        from varied
        qualify place <= filler_count
    )

select
    run_key,
    max(case when fence_key = 0 then place end) as place,
    product_key,
    popularity_rank,
    kind_key,
    score,
    0 as offer_rank,
    'shop_best_seller' as reason
from placed
group by run_key, product_key, popularity_rank, kind_key, score
