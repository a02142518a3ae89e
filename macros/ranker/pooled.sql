{#- Step 3. The shop's bestsellers that a list which is still short may need. -#}
{% macro recs_pooled(requests, ranked, fillers, personal_offers) %}
    with
        -- An anchor's own weight for a bestseller stands, even where it is too low to be ranked. So
        -- does a served model's leaving out what the customer owns.
        withheld as (
            select requests.run_key, requests.request_key, boosts.product_key
            from {{ requests }} as requests
            inner join
                {{ ref("recs", "int_recs__run_overrides") }} as boosts
                on requests.run_key = boosts.run_key
                and requests.cue_key = boosts.anchor_key
            where requests.role = 'anchor' and boosts.action = 'boost'
            union all
            select requests.run_key, requests.request_key, owned.product_key
            from {{ requests }} as requests
            inner join
                {{ personal_offers }} as owned
                on requests.run_key = owned.run_key
                and requests.cue_key = owned.customer_key
            where
                owned.boost = -1
                and owned.run_key in (
                    select run_key
                    from {{ ref("recs", "int_recs__runs") }}
                    where placement is not null
                )
        ),

        tallies as (
            select
                requests.run_key,
                requests.request_key,
                case when requests.role = 'customer' then 0 else 1 end
                + coalesce(anchors.barred_filler_count, 0) as barred_count,
                0 as offer_count
            from {{ requests }} as requests
            left join
                {{ ref("recs", "int_recs__anchors") }} as anchors
                on requests.run_key = anchors.run_key
                and requests.cue_key = anchors.anchor_key
            union all
            select run_key, request_key, 1, 0
            from withheld
            union all
            select run_key, request_key, 0, 1
            from {{ ranked }}
            where step < {{ recs.recs_step("shop") }}
        ),

        -- Each goes just deep enough into the bestsellers to outlast all that it could rule out.
        short_lists as (
            select
                tallies.run_key,
                tallies.request_key,
                cast(
                    least(runs.list_length + sum(tallies.barred_count), runs.filler_count) as int
                ) as depth
            from tallies
            left join {{ ref("recs", "int_recs__runs") }} as runs on tallies.run_key = runs.run_key
            group by tallies.run_key, tallies.request_key, runs.list_length, runs.filler_count
            having sum(tallies.offer_count) < runs.list_length and runs.filler_count > 0
        ),

        wanted as (
            select
                run_key,
                request_key,
                {{ recs.recs_unnest(recs.recs_sequence(1, "depth")) }} as place
            from short_lists
        )

    select
        wanted.run_key,
        wanted.request_key,
        fillers.product_key,
        fillers.popularity_rank,
        fillers.kind_key,
        fillers.score,
        fillers.offer_rank
    from wanted
    inner join
        {{ fillers }} as fillers
        on wanted.run_key = fillers.run_key
        and wanted.place = fillers.place
    anti join
        withheld
        on {{ recs.recs_same_request("wanted", "withheld") }}
        and fillers.product_key = withheld.product_key
{% endmacro %}
