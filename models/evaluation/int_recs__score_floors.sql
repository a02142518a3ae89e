-- One row per basket case and plain model's run: a score that a full list already reaches from each
-- cue's first few offers. Nothing below it can be shown, so the ranker skips most of its rows and
-- still gives the same lists.
with
    -- Under rules, habits, what is owned or a challenger's negative scores, a product could end
    -- lower than here.
    runs as (
        select *
        from {{ ref("int_recs__runs") }}
        where
            case_set in ('basket', 'random')
            and placement is null
            and not (has_history or skips_owned)
            and recommender != 'challenger'
    ),

    cues as (
        select case_set, case_key, product_key as cue_key
        from {{ ref("int_recs__case_products") }}
        where role = 'context'
        union all
        select case_set, case_key, customer_key
        from {{ ref("int_recs__cases") }}
    ),

    offers as (
        select run_key, anchor_key as cue_key, product_key, popularity_rank, score, is_summed
        from {{ ref("int_recs__case_offers") }}
        union all
        select run_key, customer_key, product_key, popularity_rank, score, is_summed
        from {{ ref("int_recs__case_personal_offers") }}
    ),

    leaders as (
        select offers.*, runs.case_set
        from offers
        inner join runs on offers.run_key = runs.run_key
        qualify
            {{ recs_rank("offers.run_key, offers.cue_key") }} <= 2 * {{ var("recs_list_length") }}
    ),

    reached as (
        select
            leaders.run_key,
            cues.case_key,
            leaders.product_key,
            coalesce(
                {{ recs_exact_sum("case when leaders.is_summed then leaders.score end") }},
                max(leaders.score)
            ) as score
        from cues
        inner join leaders on cues.case_set = leaders.case_set and cues.cue_key = leaders.cue_key
        group by leaders.run_key, cues.case_key, leaders.product_key
    )

-- Lowered by a hair, as scores that round to the same value tie.
select reached.run_key, reached.case_key, reached.score - 1e-9 as least_score
from reached
anti join cues on reached.case_key = cues.case_key and reached.product_key = cues.cue_key
qualify
    row_number() over (partition by reached.run_key, reached.case_key order by reached.score desc)
    = {{ var("recs_list_length") }}
