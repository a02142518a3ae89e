{#- Step 5. The finished list: pins in their positions, and the reason for every slot. -#}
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
