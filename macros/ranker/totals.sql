{#-
    Step 1. Every product that a request's anchors or customer offer, with the sum of the scores that
    add up and the rank of its best offer. This is the largest relation of all, so it is kept narrow.
    As a table it shows DuckDB its size, which keeps it off the memory-hungry side of later joins.
-#}
{% macro recs_totals(requests, offers, personal_offers) %}
    with
        heads as (select * from {{ requests }} where role = 'customer'),

        votes as (
            select
                requests.run_key,
                requests.request_key,
                offers.product_key,
                offers.score,
                offers.worth,
                offers.is_summed,
                offers.offer_rank
            from {{ requests }} as requests
            inner join
                {{ offers }} as offers
                on requests.run_key = offers.run_key
                and requests.cue_key = offers.anchor_key
            where
                requests.role = 'anchor'
                and coalesce(offers.is_summed or offers.score >= requests.least_score, true)

            union all

            select
                heads.run_key,
                heads.request_key,
                own.product_key,
                own.score,
                1,
                own.is_summed,
                {{ recs.recs_personal_rank() }}
            from heads
            inner join
                {{ personal_offers }} as own
                on heads.run_key = own.run_key
                and heads.cue_key = own.customer_key
            where own.boost > -1 and coalesce(own.is_summed or own.score >= heads.least_score, true)
        ),

        totals as (
            select
                run_key,
                request_key,
                product_key,
                -- Every anchor adds to the chance of a sale, which can be earned only once.
                {{ recs.recs_exact_sum("case when is_summed then score / worth end") }}
                * max(case when is_summed then worth end) as total,
                min(offer_rank) as offer_rank
            from votes
            group by all
        )

    select totals.*, heads.cue_key as customer_key
    from totals
    left join heads on {{ recs.recs_same_request("totals", "heads") }}
    where coalesce(totals.total >= heads.least_score, true)
{% endmacro %}
