{#-
    Step 1. The products that a request's anchors and customer offer and that it allows, each with its
    score and the rank of its best offer. The votes are the largest relation of all, so they meet only
    steps that can spill, and what cannot reach the list is dropped before anything is sorted.
-#}
{% macro recs_totals(requests, offers, personal_offers) %}
    {% set model_step, bucket_count = recs.recs_step("model"), 10 %}
    with
        heads as (select * from {{ requests }} where role = 'customer'),

        votes as (
            {% for source, key, role in [
                (offers, "anchor_key", "anchor"),
                (personal_offers, "customer_key", "customer"),
            ] %}
                select
                    requests.run_key,
                    requests.request_key,
                    offers.product_key,
                    offers.popularity_rank,
                    offers.kind_key,
                    offers.score,
                    offers.is_summed,
                    {% if role == "anchor" %}
                        offers.worth, offers.step, offers.offer_rank, cast(null as double) as boost
                    {% else %} 1, {{ model_step }}, {{ recs.recs_personal_rank() }}, offers.boost
                    {% endif %}
                from {{ requests }} as requests
                inner join
                    {{ source }} as offers
                    on requests.run_key = offers.run_key
                    and requests.cue_key = offers.{{ key }}
                where
                    requests.role = '{{ role }}' {{ "and offers.boost > -1" if role == "customer" }}
                    and coalesce(offers.is_summed or offers.score >= requests.least_score, true)

                union all
            {% endfor %}

            -- A vote at step 0 is a veto.
            select run_key, request_key, product_key, null, null, null, null, null, 0, null, null
            from {{ recs.recs_barred(requests) }} as barred
        ),

        totals as (
            select
                run_key,
                request_key,
                product_key,
                max(popularity_rank) as popularity_rank,
                max(kind_key) as kind_key,
                min(step) as step,
                -- Every anchor adds to the chance of a sale, which can be earned only once. Passing
                -- through 4096 rounds each to 2^-40, so that their order cannot change the sum.
                coalesce(
                    sum(case when is_summed then score / worth + 4096 - 4096 end)
                    * max(case when is_summed then worth end),
                    min_by(score, offer_rank)
                )
                * (1 + coalesce(max(boost), 0)) as score,
                min(offer_rank) as offer_rank,
                max(boost) is not null as is_habit
            from votes
            group by run_key, request_key, product_key
            having min(step) > 0
        ),

        unowned as (
            select totals.*
            from totals
            left join heads on {{ recs.recs_same_request("totals", "heads") }}
            anti join
                (select * from {{ personal_offers }} where boost = -1) as owned
                on totals.run_key = owned.run_key
                and heads.cue_key = owned.customer_key
                and totals.product_key = owned.product_key
            where coalesce(totals.score >= heads.least_score, true)
        ),

        allowed as ({{ recs.recs_allowed("unowned", requests) }}),

        -- No cap on a kind can keep out the best of a bucket for that of another. So a list of ten
        -- reaches the least of ten buckets' best scores, and a list of five that of five pairs'.
        buckets as (
            select
                {% for bucket in range(bucket_count) %}
                    max(
                        case
                            when coalesce(kind_key, product_key) % {{ bucket_count }} = {{ bucket }}
                            then score
                            else -1e308
                        end
                    ) as best_{{ bucket }},
                {% endfor %}
                run_key,
                request_key
            from allowed
            where step = {{ model_step }}
            group by run_key, request_key
        ),

        floors as (
            select
                buckets.run_key,
                buckets.request_key,
                case
                    when runs.list_length <= {{ bucket_count // 2 }}
                    then
                        least(
                            {% for bucket in range(0, bucket_count, 2) %}
                                greatest(
                                    best_{{ bucket }}, best_{{ bucket + 1 }}
                                ){{ "," if not loop.last }}
                            {% endfor %}
                        )
                    else least(best_{{ range(bucket_count) | join(", best_") }})
                end as least_score
            from buckets
            inner join {{ ref("recs", "int_recs__runs") }} as runs on buckets.run_key = runs.run_key
            where runs.list_length <= {{ bucket_count }} and runs.brand_cap is null
        )

    select allowed.*
    from allowed
    left join
        (select * from floors where least_score > -1e308) as floors
        on {{ recs.recs_same_request("allowed", "floors") }}
    -- Lowered by a hair, as scores that round to the same value tie.
    where
        floors.least_score is null
        or (allowed.step = {{ model_step }} and allowed.score >= floors.least_score - 1e-9)
{% endmacro %}
