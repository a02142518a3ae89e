-- One row per run that has cases: its metrics.
with
    outcomes as (
        select
            run_key,
            count(*) as case_count,
            count(*) filter (where is_hit) as hit_count,
            {{ recs_exact_mean("precision_at_k") }} as precision_at_k,
            count(is_purchase_hit) as purchase_case_count,
            {{ recs_share("is_purchase_hit") }} as purchase_hit_rate,
            {{ recs_share("is_new_hit") }} as new_item_hit_rate,
            {{ recs_share("is_complement_hit") }} as complement_hit_rate,
            1000 * {{ recs_exact_mean("complement_value") }} as value_per_1000
        from {{ ref("int_recs__case_results") }}
        group by all
    ),

    contents as (
        select
            run_key,
            count(distinct product_key) as products_shown,
            count(distinct case_key) as listed_count,
            {{ recs_share("is_hit") }} as slot_hit_rate,
            {{ recs_share("is_owned") }} as owned_slot_share,
            {{ recs_share("is_bestseller") }} as bestseller_slot_share,
            {{
                recs_share(
                    "case when is_owned is not null then not (is_owned or is_bestseller) end"
                )
            }} as discovery_slot_share,
            {{ recs_share("is_filler") }} as filler_slot_share
        from {{ ref("int_recs__slots") }}
        group by all
    )

select
    runs.*,
    outcomes.case_count,
    outcomes.hit_count / outcomes.case_count as hit_rate,
    {{ recs_wilson_bound("outcomes.hit_count", "outcomes.case_count", -1) }} as hit_rate_low,
    {{ recs_wilson_bound("outcomes.hit_count", "outcomes.case_count", 1) }} as hit_rate_high,
    outcomes.precision_at_k,
    outcomes.purchase_case_count,
    outcomes.purchase_hit_rate,
    outcomes.new_item_hit_rate,
    outcomes.complement_hit_rate,
    outcomes.value_per_1000,
    coalesce(contents.products_shown, 0) as products_shown,
    coalesce(contents.products_shown, 0)
    / (select count(*) from {{ ref("int_recs__products") }}) as coverage,
    coalesce(contents.listed_count, 0) / outcomes.case_count as listed_share,
    contents.slot_hit_rate,
    contents.owned_slot_share,
    contents.bestseller_slot_share,
    contents.discovery_slot_share,
    contents.filler_slot_share
from {{ ref("int_recs__runs") }} as runs
inner join outcomes on runs.run_key = outcomes.run_key
left join contents on runs.run_key = contents.run_key
