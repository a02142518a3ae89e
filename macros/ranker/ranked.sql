{#- Step 1. A request's best products, from its anchors' offers and its customer's own. -#}
{% macro recs_ranked(requests, offers, personal_offers) %}
    {% set votes %}
        select requests.run_key, requests.request_key, offers.product_key, offers.score, offers.is_summed, offers.offer_rank
        from {{ requests }} as requests
        inner join {{ offers }} as offers on requests.run_key = offers.run_key and requests.cue_key = offers.anchor_key
        where requests.role = 'anchor' and coalesce(offers.is_summed or offers.score >= requests.least_score, true)

        union all

        select heads.run_key, heads.request_key, own.product_key, own.score, own.is_summed, {{ recs.recs_personal_rank() }}
        from heads
        inner join own on heads.run_key = own.run_key and heads.cue_key = own.customer_key
        where own.boost > -1 and coalesce(own.is_summed or own.score >= heads.least_score, true)
    {% endset %}
    with
        heads as (select * from {{ requests }} where role = 'customer'),

        own as (
            select offers.*
            from {{ personal_offers }} as offers
            semi join
                heads on offers.run_key = heads.run_key and offers.customer_key = heads.cue_key
        ),

        -- This is the largest relation of all, so whatever else is known of a product is fetched
        -- later.
        totals as (
            select
                run_key,
                request_key,
                product_key,
                sum(case when is_summed then score end) as total,
                min(offer_rank) as offer_rank
            from ({{ votes }}) as votes
            group by all
        ),

        contenders as (
            select totals.*, heads.cue_key as customer_key
            from totals
            left join heads on {{ recs.recs_same_request("totals", "heads") }}
            where coalesce(totals.total >= heads.least_score, true)
        ),

        scored as (
            select
                contenders.run_key,
                contenders.request_key,
                contenders.product_key,
                coalesce(best.popularity_rank, own.popularity_rank) as popularity_rank,
                coalesce(best.kind_key, own.kind_key) as kind_key,
                case
                    when own.product_key is null then best.step else {{ recs.recs_step("model") }}
                end as step,
                coalesce(contenders.total, best.score, own.score)
                * (1 + coalesce(own.boost, 0)) as score,
                contenders.offer_rank,
                own.product_key is not null as is_habit
            from contenders
            left join
                {{ offers }} as best
                on contenders.run_key = best.run_key
                and contenders.product_key = best.product_key
                and contenders.offer_rank = best.offer_rank
            left join
                own
                on contenders.run_key = own.run_key
                and contenders.customer_key = own.customer_key
                and contenders.product_key = own.product_key
            where coalesce(own.boost > -1, true)
        ),

        allowed as ({{ recs.recs_allowed("scored", "(" ~ votes ~ ")", requests) }}),

        ranked as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
                step,
                score,
                offer_rank,
                is_habit,
                {{ recs.recs_rank("run_key, request_key", step="step") }} as place
            from allowed
        )

    select ranked.*
    from ranked
    left join {{ ref("recs", "int_recs__runs") }} as runs on ranked.run_key = runs.run_key
    where ranked.place <= runs.list_length
{% endmacro %}
