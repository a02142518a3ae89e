-- One row per run, known customer and product that their history speaks for or against. The score is
-- added to the product's, and the total is then raised by the share `boost`; -1 leaves it out.
{{ config(materialized="view") }}

with
    runs as (select * from {{ ref("int_recs__runs") }} where is_ranked),

    scores as ({{ recs_run_scores(["customer"], is_served=false) }}),

    offers as (
        select run_key, cue_key as customer_key, product_key, score, 0e0 as boost
        from scores

        union all

        select runs.run_key, habits.customer_key, habits.product_key, habits.score, habits.boost
        from {{ ref("int_recs__habits") }} as habits
        inner join runs on habits.window_key = runs.window_key
        where runs.has_history

        union all

        select runs.run_key, owned.customer_key, owned.product_key, 0e0, -1e0
        from {{ ref("int_recs__customer_products") }} as owned
        inner join runs on owned.window_key = runs.window_key
        where runs.skips_owned
    )

select
    offers.run_key,
    offers.customer_key,
    offers.product_key,
    shelf.popularity_rank,
    shelf.kind_key,
    offers.score * shelf.weight as score,
    runs.is_summed,
    offers.boost
from offers
left join runs on offers.run_key = runs.run_key
left join {{ ref("int_recs__shelf") }} as shelf on offers.run_key = shelf.run_key and offers.product_key = shelf.product_key
where coalesce(shelf.weight, 0) > 0
