-- One row per list that could go on the basket page: all that the choice between them rests on.
with
    metrics as (
        select *
        from {{ ref("int_recs__run_metrics") }}
        where study = 'served' and case_set = 'basket' and is_filled
    ),

    contests as (select * from {{ ref("int_recs__list_contests") }}),

    rivals as (
        select
            run_key,
            bool_or(
                rival_kind = 'placement'
                and rival in (select placement from metrics)
                and - annual_gain > annual_margin
            ) as is_outdone,
            min(rival) filter (
                where rival_kind = 'challenger' and - annual_gain > annual_margin
            ) as better_challenger
        from contests
        group by all
    ),

    published as (
        select runs.placement, {{ recs_share(recs_is_filler("lists.reason")) }} as filler_share
        from {{ ref("int_recs__product_lists") }} as lists
        inner join {{ ref("int_recs__runs") }} as runs on lists.run_key = runs.run_key
        where runs.study = 'published'
        group by all
    )

select
    metrics.placement,
    metrics.model,
    metrics.is_without_substitutes,
    metrics.hit_rate,
    baseline.case_count,
    baseline.customer_count,
    baseline.hit_rate_gain > baseline.hit_rate_margin as is_better_guesser,
    - baseline.hit_rate_gain > baseline.hit_rate_margin as is_worse_guesser,
    metrics.filler_slot_share as filler_share,
    published.filler_share as product_filler_share,
    worth.value_unit,
    worth.annual_basket_count,
    worth.annual_basket_value,
    worth.annual_value,
    worth.annual_value_low,
    worth.annual_value_high,
    baseline_worth.annual_value as top_sellers_annual_value,
    baseline.annual_gain,
    baseline.annual_margin,
    rivals.is_outdone,
    rivals.better_challenger
from metrics
inner join
    contests as baseline on metrics.run_key = baseline.run_key and baseline.rival_kind = 'baseline'
inner join rivals on metrics.run_key = rivals.run_key
inner join {{ ref("int_recs__run_values") }} as worth on metrics.run_key = worth.run_key
inner join
    {{ ref("int_recs__run_values") }} as baseline_worth
    on baseline.rival_run_key = baseline_worth.run_key
left join published on metrics.placement = published.placement
