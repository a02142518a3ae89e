{#- Step 2. A request's best products, with its customer's habits and without what it rules out. -#}
{% macro recs_ranked(requests, totals, offers, personal_offers) %}
    with
        scored as (
            select
                totals.run_key,
                totals.request_key,
                totals.product_key,
                coalesce(best.popularity_rank, own.popularity_rank) as popularity_rank,
                coalesce(best.kind_key, own.kind_key) as kind_key,
                case
                    when own.product_key is null then best.step else {{ recs.recs_step("model") }}
                end as step,
                coalesce(totals.total, best.score, own.score)
                * (1 + coalesce(own.boost, 0)) as score,
                totals.offer_rank,
                own.product_key is not null as is_habit,
                coalesce(own.boost = -1, false) as is_vetoed
            from {{ totals }} as totals
            left join
                {{ offers }} as best
                on totals.run_key = best.run_key
                and totals.product_key = best.product_key
                and totals.offer_rank = best.offer_rank
            left join
                {{ personal_offers }} as own
                on totals.run_key = own.run_key
                and totals.customer_key = own.customer_key
                and totals.product_key = own.product_key
        ),

        allowed as ({{ recs.recs_allowed("scored", totals, requests) }}),

        varied as ({{ recs.recs_varied("allowed", "request_key", "is_vetoed, step") }}),

        ranked as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
                kind_key,
                step,
                score,
                offer_rank,
                is_habit,
                is_vetoed,
                {{ recs.recs_rank("run_key, request_key", step="is_vetoed, step") }} as place
            from varied
        )

    select ranked.*
    from ranked
    left join {{ ref("recs", "int_recs__runs") }} as runs on ranked.run_key = runs.run_key
    where ranked.place <= runs.list_length and not ranked.is_vetoed
{% endmacro %}
