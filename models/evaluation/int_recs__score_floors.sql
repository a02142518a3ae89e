-- One row per basket case and plain model's run: a score that a full list already reaches from each
-- anchor's first few offers. Nothing below it can be shown, so the ranker skips most of its rows
-- and
-- still gives the same lists.
with
    -- Under rules, habits or a challenger's negative scores, a product could end lower than here.
    runs as (
        select *
        from {{ ref("int_recs__runs") }}
        where
            case_set in ('basket', 'random')
            and placement is null
            and not has_history
            and recommender != 'challenger'
    ),

    context as (select * from {{ ref("int_recs__case_products") }} where role = 'context'),

    leaders as (
        select offers.*, runs.case_set
        from {{ ref("int_recs__case_offers") }} as offers
        inner join runs on offers.run_key = runs.run_key
        qualify
            {{ recs_rank("offers.run_key, offers.anchor_key") }}
            <= 2 * {{ var("recs_list_length") }}
    ),

    reached as (
        select
            leaders.run_key,
            context.case_key,
            leaders.product_key,
            coalesce(
                sum(case when leaders.is_summed then leaders.score end), max(leaders.score)
            ) as score
        from context
        inner join
            leaders
            on context.case_set = leaders.case_set
            and context.product_key = leaders.anchor_key
        group by leaders.run_key, context.case_key, leaders.product_key
    ),

    vetoes as (
        select offers.run_key, cases.case_key, offers.product_key
        from {{ ref("int_recs__case_personal_offers") }} as offers
        inner join {{ ref("int_recs__cases") }} as cases on offers.customer_key = cases.customer_key
        where offers.boost < 0
    )

-- Lowered by a hair, as scores that round to the same value tie.
select reached.run_key, reached.case_key, reached.score - 1e-9 as least_score
from reached
anti join
    context on reached.case_key = context.case_key and reached.product_key = context.product_key
anti join
    vetoes
    on reached.run_key = vetoes.run_key
    and reached.case_key = vetoes.case_key
    and reached.product_key = vetoes.product_key
qualify
    row_number() over (partition by reached.run_key, reached.case_key order by reached.score desc)
    = {{ var("recs_list_length") }}
