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
                    least(
                        -- There is no telling how far down a brand that still fits is.
                        case
                            when max(runs.brand_cap) is null
                            then runs.list_length + sum(tallies.barred_count)
                        end,
                        runs.filler_count
                    ) as int
                ) as depth
            from tallies
            left join {{ ref("recs", "int_recs__runs") }} as runs on tallies.run_key = runs.run_key
            group by tallies.run_key, tallies.request_key, runs.list_length, runs.filler_count
            having sum(tallies.offer_count) < runs.list_length and runs.filler_count > 0
        ),

        -- Requests with the same fences share one order of bestsellers.
        request_fences as (
            select
                *,
                bit_xor({{ recs.recs_join_key("fence_key") }}) over (
                    partition by run_key, request_key
                ) as set_key
            from {{ recs.recs_request_fences(requests) }} as fences
        ),

        set_fences as (select distinct run_key, set_key, fence_key, is_only from request_fences),

        set_fillers as (
            select sets.set_key, fillers.*
            from (select distinct run_key, set_key from set_fences) as sets
            inner join {{ fillers }} as fillers on sets.run_key = fillers.run_key
        ),

        set_allowed as {{ recs.recs_within_fences("set_fillers", "set_fences", "set_key") }},

        -- One that passes a cap may yet be shown if another is barred, and so takes no place.
        queues as (
            select run_key, 0 as set_key, place, product_key, popularity_rank, kind_key, score
            from {{ fillers }}
            union all
            select
                entries.run_key,
                entries.set_key,
                count(
                    case
                        when
                            varied.product_key > 0
                            or entries.run_key in {{ recs.recs_brand_capped_runs() }}
                        then 1
                    end
                ) over (
                    partition by entries.run_key, entries.set_key
                    order by round(entries.score, 10) desc, entries.popularity_rank
                ),
                entries.product_key,
                entries.popularity_rank,
                entries.kind_key,
                entries.score
            from set_allowed as entries
            left join
                ({{ recs.recs_within_kind_cap("set_allowed", "set_key") }}) as varied
                on entries.run_key = varied.run_key
                and entries.set_key = varied.set_key
                and entries.product_key = varied.product_key
        ),

        wanted as (
            select
                short_lists.run_key,
                short_lists.request_key,
                coalesce(sets.set_key, 0) as set_key,
                {{ recs.recs_unnest(recs.recs_sequence(1, "short_lists.depth")) }} as place
            from short_lists
            left join
                (select distinct run_key, request_key, set_key from request_fences) as sets
                on {{ recs.recs_same_request("short_lists", "sets") }}
        )

    select
        wanted.run_key,
        wanted.request_key,
        fillers.product_key,
        fillers.popularity_rank,
        fillers.kind_key,
        fillers.score,
        0 as offer_rank
    from wanted
    inner join
        queues as fillers
        on wanted.run_key = fillers.run_key
        and wanted.set_key = fillers.set_key
        and wanted.place = fillers.place
    anti join
        withheld
        on {{ recs.recs_same_request("wanted", "withheld") }}
        and fillers.product_key = withheld.product_key
{% endmacro %}
