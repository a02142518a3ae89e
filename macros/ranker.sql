{#-
    The one ranker. A request is some products and perhaps a customer, put to a run; these steps turn
    it into a list. models/lists/ and models/evaluation/ each hold a thin model for every step, so
    that the nightly run can skip evaluation. Hosts reach the steps through the cart macro, so they
    read no var and qualify every name.

    `requests` has the columns run_key, request_key, role, cue_key and least_score, which where it is
    known is a score that a full list is sure to reach. The roles are:
    customer  exactly one row a request; the cue is null for a guest
    anchor    a product that the list is for
    owned     a product that the list must only leave out
-#}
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

{#- Step 2. The same, with the shop's bestsellers in the slots that are left. -#}
{% macro recs_filled(requests, ranked, fillers) %}
    {% set pooled %}
        select wanted.run_key, wanted.request_key, fillers.product_key, fillers.popularity_rank, fillers.kind_key, fillers.score, fillers.offer_rank
        from (select run_key, request_key, {{ recs.recs_unnest(recs.recs_sequence(1, "depth")) }} as place from short_lists) as wanted
        left join {{ fillers }} as fillers on wanted.run_key = fillers.run_key and wanted.place = fillers.place
        where fillers.product_key is not null
    {% endset %}
    with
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

        allowed as ({{ recs.recs_allowed("(" ~ pooled ~ ")", "(" ~ pooled ~ ")", requests) }}),

        -- An anchor's own weight for a bestseller stands, even where it is too low to be ranked.
        weighted as (
            select requests.run_key, requests.request_key, boosts.product_key
            from {{ requests }} as requests
            inner join
                {{ ref("recs", "int_recs__run_overrides") }} as boosts
                on requests.run_key = boosts.run_key
                and requests.cue_key = boosts.anchor_key
            where requests.role = 'anchor' and boosts.action = 'boost'
        ),

        chain as (
            select
                run_key,
                request_key,
                product_key,
                popularity_rank,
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
                {{ recs.recs_step("shop") }},
                allowed.score,
                allowed.offer_rank,
                false
            from allowed
            anti join {{ ranked }} as ranked on {{ recs.recs_same_entry("allowed", "ranked") }}
            anti join weighted on {{ recs.recs_same_entry("allowed", "weighted") }}
        ),

        placed as (
            select *, {{ recs.recs_rank("run_key, request_key", step="step") }} as place from chain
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

{#- Step 3. The finished list: pins in their positions, and the reason for every slot. -#}
{% macro recs_finished(requests, filled, offers, fillers) %}
    with
        overrides as (select * from {{ ref("recs", "int_recs__run_overrides") }}),

        triggered as (
            select requests.request_key, overrides.*
            from {{ requests }} as requests
            inner join
                overrides
                on requests.run_key = overrides.run_key
                and requests.cue_key = overrides.anchor_key
            where requests.role = 'anchor'
            union all
            select requests.request_key, overrides.*
            from {{ requests }} as requests
            inner join overrides on requests.run_key = overrides.run_key
            where
                requests.role = 'customer'
                and overrides.action = 'pin'
                and overrides.anchor_key is null
        ),

        pins as (
            select
                triggered.run_key,
                triggered.request_key,
                triggered.product_key,
                min(triggered.position) as position,
                max(triggered.group_share) as score
            from triggered
            anti join
                {{ requests }} as held
                on {{ recs.recs_same_request("triggered", "held") }}
                and triggered.product_key = held.cue_key
            group by triggered.run_key, triggered.request_key, triggered.product_key
            having bool_or(triggered.action = 'pin') and not bool_or(triggered.action = 'block')
        ),

        -- A pin goes ahead of the ranked product that would otherwise take its position.
        contenders as (
            select
                filled.run_key,
                filled.request_key,
                filled.product_key,
                filled.score,
                filled.offer_rank,
                filled.is_habit,
                null as pin_position,
                row_number() over (
                    partition by filled.run_key, filled.request_key order by filled.place
                ) as place
            from {{ filled }} as filled
            semi join pins on {{ recs.recs_same_request("filled", "pins") }}
            anti join pins as taken on {{ recs.recs_same_entry("filled", "taken") }}
            union all
            select
                run_key,
                request_key,
                product_key,
                score,
                null,
                false,
                position,
                position
                + 1
                - dense_rank() over (partition by run_key, request_key order by position)
            from pins
        ),

        slots as (
            select
                filled.run_key,
                filled.request_key,
                filled.place as position,
                filled.product_key,
                filled.score,
                filled.offer_rank,
                filled.is_habit
            from {{ filled }} as filled
            anti join pins on {{ recs.recs_same_request("filled", "pins") }}
            union all
            select
                run_key,
                request_key,
                cast(
                    row_number() over (
                        partition by run_key, request_key
                        order by place, pin_position nulls last, product_key
                    ) as int
                ),
                product_key,
                score,
                offer_rank,
                is_habit
            from contenders
        ),

        sources as (
            select run_key, product_key, offer_rank, anchor_key, reason
            from {{ offers }}
            union all
            select run_key, product_key, offer_rank, null, reason
            from {{ fillers }}
        )

    select
        slots.run_key,
        slots.request_key,
        slots.position,
        slots.product_key,
        slots.score,
        case
            when slots.offer_rank is null
            then 'pinned'
            when
                slots.offer_rank = {{ recs.recs_personal_rank() }}
                or (slots.is_habit and {{ recs.recs_is_filler("sources.reason") }})
            then runs.personal_reason
            else sources.reason
        end as reason,
        sources.anchor_key
    from slots
    left join {{ ref("recs", "int_recs__runs") }} as runs on slots.run_key = runs.run_key
    left join
        sources
        on slots.run_key = sources.run_key
        and slots.product_key = sources.product_key
        and slots.offer_rank = sources.offer_rank
    where slots.position <= runs.list_length
{% endmacro %}

{#-
    `rows` less what their request rules out: its own products, its anchors' kinds, and what an
    anchor bars. `entries` holds the same requests and products. Reading it again, for only the
    anchors that bar something, saves storing the largest relation of all.
-#}
{% macro recs_allowed(rows, entries, requests) -%}
    {%- set anchors -%}
        select requests.run_key, requests.request_key, anchors.anchor_key, anchors.kind_key, anchors.has_bars
        from {{ requests }} as requests
        inner join {{ ref("recs", "int_recs__anchors") }} as anchors on requests.run_key = anchors.run_key and requests.cue_key = anchors.anchor_key
        where requests.role = 'anchor'
    {%- endset -%}
    select candidates.*
    from {{ rows }} as candidates
    anti join
        {{ requests }} as held
        on {{ recs.recs_same_request("candidates", "held") }}
        and candidates.product_key = held.cue_key
    anti join
        ({{ anchors }} and anchors.kind_key is not null) as kinds
        on {{ recs.recs_same_request("candidates", "kinds") }}
        and candidates.kind_key = kinds.kind_key
    anti join
        (
            select pairs.run_key, pairs.request_key, pairs.product_key
            from
                (
                    select
                        entries.run_key,
                        entries.request_key,
                        entries.product_key,
                        barring.anchor_key
                    from {{ entries }} as entries
                    inner join
                        ({{ anchors }} and anchors.has_bars) as barring
                        on {{ recs.recs_same_request("entries", "barring") }}
                ) as pairs
            semi join
                {{ ref("recs", "int_recs__bars") }} as bars
                on pairs.run_key = bars.run_key
                and pairs.anchor_key = bars.anchor_key
                and pairs.product_key = bars.product_key
        ) as barred
        on {{ recs.recs_same_entry("candidates", "barred") }}
{%- endmacro %}

{% macro recs_same_request(a, b) -%}
    {{ a }}.run_key = {{ b }}.run_key and {{ a }}.request_key = {{ b }}.request_key
{%- endmacro %}

{% macro recs_same_entry(a, b) -%}
    {{ recs.recs_same_request(a, b) }} and {{ a }}.product_key = {{ b }}.product_key
{%- endmacro %}
