{#- Step 5. The finished list: pins in their positions, and the reason for every slot. -#}
{% macro recs_finished(requests, filled, offers, fillers) %}
    with
        choices as (select * from {{ ref("recs", "int_recs__pins") }}),

        triggered as (
            select requests.request_key, choices.*
            from {{ requests }} as requests
            inner join
                choices
                on requests.run_key = choices.run_key
                and requests.cue_key = choices.anchor_key
            where requests.role = 'anchor'
            union all
            select requests.request_key, choices.*
            from {{ requests }} as requests
            inner join choices on requests.run_key = choices.run_key
            where requests.role = 'customer' and choices.anchor_key is null
        ),

        blocked as (
            select triggered.run_key, triggered.request_key, triggered.product_key
            from triggered
            inner join
                {{ requests }} as requests on {{ recs.recs_same_request("triggered", "requests") }}
            inner join
                {{ ref("recs", "int_recs__bars") }} as bars
                on requests.run_key = bars.run_key
                and requests.cue_key = bars.anchor_key
                and triggered.product_key = bars.product_key
            where requests.role = 'anchor' and bars.is_block
        ),

        chosen as (
            select triggered.*
            from
                {{
                    recs.recs_within_fences(
                        "triggered", recs.recs_request_fences(requests), "request_key"
                    )
                }} as triggered
            anti join
                {{ requests }} as held
                on {{ recs.recs_same_request("triggered", "held") }}
                and triggered.product_key = held.cue_key
            anti join blocked on {{ recs.recs_same_entry("triggered", "blocked") }}
            qualify
                lag(triggered.choice) over (
                    partition by triggered.run_key, triggered.request_key, triggered.rule_key
                    order by triggered.choice, triggered.product_key
                )
                is null
        ),

        pins as (
            select
                run_key,
                request_key,
                product_key,
                min(position) as position,
                min(choice) as choice,
                max(score) as score
            from chosen
            group by all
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
                null as choice,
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
                choice,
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
                        order by place, pin_position nulls last, choice, product_key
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
