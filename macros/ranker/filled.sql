{#- Step 4. The ranked products, and after them the bestsellers that the request allows. -#}
{% macro recs_filled(requests, ranked, pooled) %}
    with
        allowed as ({{ recs.recs_allowed(pooled, pooled, requests) }}),

        chain as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
                kind_key,
                step,
                score,
                offer_rank,
                is_habit
            from {{ ranked }}
            union all
            select
                allowed.run_key,
                allowed.request_key,
                allowed.product_key,
                allowed.popularity_rank,
                allowed.kind_key,
                {{ recs.recs_step("shop") }},
                allowed.score,
                allowed.offer_rank,
                false
            from allowed
            anti join {{ ranked }} as ranked on {{ recs.recs_same_entry("allowed", "ranked") }}
        ),

        varied as ({{ recs.recs_varied("chain", "request_key", "step") }}),

        placed as (
            select *, {{ recs.recs_rank("run_key, request_key", step="step") }} as place from varied
        )

    select
        placed.run_key,
        placed.request_key,
        cast(placed.place as int) as place,
        placed.product_key,
        placed.score,
        placed.offer_rank,
        placed.is_habit
    from placed
    left join {{ ref("recs", "int_recs__runs") }} as runs on placed.run_key = runs.run_key
    where placed.place <= runs.list_length
{% endmacro %}
