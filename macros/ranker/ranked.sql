{#- Step 1. A request's best products, from its anchors' offers and its customer's own. -#}
{% macro recs_ranked(requests, offers, personal_offers) %}
    {% set votes %}
        select
            requests.run_key,
            requests.request_key,
            offers.product_key,
            offers.popularity_rank,
            offers.kind_key,
            offers.step,
            offers.score,
            offers.is_summed,
            0e0 as boost,
            requests.least_score,
            offers.offer_rank
        from {{ requests }} as requests
        inner join {{ offers }} as offers on requests.run_key = offers.run_key and requests.cue_key = offers.anchor_key
        where requests.role = 'anchor' and coalesce(offers.is_summed or offers.score >= requests.least_score, true)

        union all

        select
            requests.run_key,
            requests.request_key,
            offers.product_key,
            offers.popularity_rank,
            offers.kind_key,
            {{ recs.recs_step("model") }},
            offers.score,
            offers.is_summed,
            offers.boost,
            null,
            {{ recs.recs_personal_rank() }}
        from {{ requests }} as requests
        inner join {{ personal_offers }} as offers on requests.run_key = offers.run_key and requests.cue_key = offers.customer_key
        where requests.role = 'customer'
    {% endset %}
    with
        combined as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
                kind_key,
                min(step) as step,
                coalesce(sum(case when is_summed then score end), min_by(score, offer_rank))
                * (1 + sum(boost)) as score,
                min(offer_rank) as offer_rank,
                sum(boost) as boost,
                max(least_score) as least_score
            from ({{ votes }}) as votes
            group by run_key, request_key, product_key, popularity_rank, kind_key
        ),

        contenders as (
            select * from combined where boost > -1 and coalesce(score >= least_score, true)
        ),

        allowed as ({{ recs.recs_allowed("contenders", "(" ~ votes ~ ")", requests) }}),

        ranked as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
                step,
                score,
                offer_rank,
                boost > 0 as is_habit,
                {{ recs.recs_rank("run_key, request_key", step="step") }} as place
            from allowed
        )

    select ranked.*
    from ranked
    left join {{ ref("recs", "int_recs__runs") }} as runs on ranked.run_key = runs.run_key
    where ranked.place <= runs.list_length
{% endmacro %}
