{#- Step 4. The ranked products, and after them the bestsellers that the request allows. -#}
{% macro recs_filled(requests, ranked, pooled) %}
    with
        short_requests as (
            select requests.*
            from {{ requests }} as requests
            semi join {{ pooled }} as pooled on {{ recs.recs_same_request("requests", "pooled") }}
        ),

        unbarred as (
            select pooled.*
            from {{ pooled }} as pooled
            anti join
                {{ recs.recs_barred("short_requests") }} as barred
                on {{ recs.recs_same_entry("pooled", "barred") }}
        ),

        allowed as ({{ recs.recs_allowed("unbarred", "short_requests") }}),

        -- Most lists are full already, and need no second sort.
        short_ranked as (
            select ranked.*
            from {{ ranked }} as ranked
            semi join short_requests on {{ recs.recs_same_request("ranked", "short_requests") }}
        ),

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
            from short_ranked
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
            anti join short_ranked as ranked on {{ recs.recs_same_entry("allowed", "ranked") }}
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

    union all

    select run_key, request_key, cast(place as int), product_key, score, offer_rank, is_habit
    from {{ ranked }} as ranked
    anti join short_requests using (run_key, request_key)
{% endmacro %}
