{#-
    Finished lists for `members`, a relation of (placement_key, list_id, product_key, is_anchor): the
    products that a list is for, and those it must only leave out. Product, customer and cart lists
    all come from here, so exclusions, pins and filling are the same for all. Host projects reach it
    through recs_cart_recommendations, so it reads no var and qualifies every name.
-#}
{% macro recs_lists(members) %}
    with
        placements as (select * from {{ ref("recs", "int_recs__placements") }}),

        anchors as (
            select placement_key, list_id, product_key as anchor_key
            from {{ members }}
            where is_anchor
        ),

        lists as (select distinct placement_key, list_id from anchors),

        overrides as (select * from {{ ref("recs", "int_recs__placement_overrides") }}),

        anchor_overrides as (
            select anchors.list_id, overrides.*
            from anchors
            inner join
                overrides
                on anchors.placement_key = overrides.placement_key
                and anchors.anchor_key = overrides.anchor_key
        ),

        barred as (
            select placement_key, list_id, product_key
            from {{ members }}
            union all
            select placement_key, list_id, product_key
            from anchor_overrides
            where action = 'block'
        ),

        pins as (
            select
                wanted.placement_key,
                wanted.list_id,
                wanted.product_key,
                min(wanted.position) as position,
                max(wanted.group_share) as score
            from
                (
                    select *
                    from anchor_overrides
                    where action = 'pin'
                    union all
                    select lists.list_id, overrides.*
                    from lists
                    inner join overrides on lists.placement_key = overrides.placement_key
                    where overrides.action = 'pin' and overrides.anchor_key is null
                ) as wanted
            anti join barred on {{ recs.recs_same_entry("wanted", "barred") }}
            anti join
                overrides as blocks
                on blocks.action = 'block'
                and blocks.anchor_key is null
                and wanted.placement_key = blocks.placement_key
                and wanted.product_key = blocks.product_key
            group by all
        ),

        -- Two anchors may offer one product: it stands once, at its better score.
        offered as (
            select
                anchors.placement_key,
                anchors.list_id,
                offers.product_key,
                min(offers.offer_rank) as offer_rank,
                min(offers.tier) as tier
            from anchors
            inner join
                {{ ref("recs", "int_recs__offers") }} as offers
                on anchors.placement_key = offers.placement_key
                and anchors.anchor_key = offers.anchor_key
            group by all
        ),

        -- Comparing names is dear, so a large cart's long tail of offers is cut first.
        leading_offers as (
            select offered.*
            from offered
            inner join placements on offered.placement_key = placements.placement_key
            anti join barred on {{ recs.recs_same_entry("offered", "barred") }}
            qualify
                row_number() over (
                    partition by offered.placement_key, offered.list_id order by offered.offer_rank
                )
                <= 3 * placements.list_length
        ),

        kept_offers as ({{ recs.recs_without_substitutes("leading_offers") }}),

        -- The pool is deep enough to outlast whatever the list rules out.
        short_lists as (
            select
                tallies.placement_key,
                tallies.list_id,
                sum(tallies.barred_count)
                + placements.list_length
                * case when placements.is_without_substitutes then 6 else 2 end as depth
            from
                (
                    select placement_key, list_id, 1 as barred_count, 0 as offer_count
                    from barred
                    union all
                    select placement_key, list_id, 0, 1
                    from kept_offers
                    where tier < 5
                ) as tallies
            inner join placements on tallies.placement_key = placements.placement_key
            semi join
                lists
                on tallies.placement_key = lists.placement_key
                and tallies.list_id = lists.list_id
            where placements.is_filled
            group by
                tallies.placement_key,
                tallies.list_id,
                placements.list_length,
                placements.is_without_substitutes
            having sum(tallies.offer_count) < placements.list_length
        ),

        pooled as (
            select wanted.placement_key, wanted.list_id, fillers.product_key, fillers.offer_rank
            from
                (
                    select
                        placement_key,
                        list_id,
                        {{ recs.recs_unnest(recs.recs_sequence(1, "cast(depth as int)")) }} as depth
                    from short_lists
                ) as wanted
            inner join
                {{ ref("recs", "int_recs__fillers") }} as fillers
                on wanted.placement_key = fillers.placement_key
                and wanted.depth = fillers.depth
        ),

        fillers as (
            select pooled.*
            from pooled
            anti join barred on {{ recs.recs_same_entry("pooled", "barred") }}
            anti join leading_offers on {{ recs.recs_same_entry("pooled", "leading_offers") }}
        ),

        chain as (
            select placement_key, list_id, product_key, offer_rank
            from kept_offers
            union all
            {{ recs.recs_without_substitutes("fillers") }}
        ),

        ranked as (
            select
                chain.*,
                row_number() over (
                    partition by chain.placement_key, chain.list_id order by chain.offer_rank
                ) as place
            from chain
            inner join placements on chain.placement_key = placements.placement_key
            anti join pins on {{ recs.recs_same_entry("chain", "pins") }}
            qualify place <= placements.list_length
        ),

        -- A pin goes ahead of the ranked product that would otherwise take its position.
        placed as (
            select
                placement_key,
                list_id,
                product_key,
                offer_rank,
                null as pin_position,
                null as pin_score,
                place
            from ranked

            union all

            select
                placement_key,
                list_id,
                product_key,
                null,
                position,
                score,
                position
                + 1
                - dense_rank() over (partition by placement_key, list_id order by position)
            from pins
        ),

        slots as (
            select
                *,
                row_number() over (
                    partition by placement_key, list_id
                    order by place, pin_position nulls last, product_key
                ) as position
            from placed
        )

    select
        placements.placement,
        slots.list_id,
        cast(slots.position as int) as position,
        slots.product_key,
        nullif(offers.anchor_key, {{ recs.recs_shop_cue() }}) as anchor_key,
        coalesce(offers.score, slots.pin_score) as score,
        coalesce(offers.reason, 'pinned') as reason
    from slots
    inner join
        placements
        on slots.placement_key = placements.placement_key
        and slots.position <= placements.list_length
    left join
        {{ ref("recs", "int_recs__offers") }} as offers on slots.offer_rank = offers.offer_rank
{% endmacro %}

{#- Within recs_lists: whether two rows are the same product in the same list. -#}
{% macro recs_same_entry(a, b) -%}
    {{ a }}.placement_key = {{ b }}.placement_key
    and {{ a }}.list_id = {{ b }}.list_id
    and {{ a }}.product_key = {{ b }}.product_key
{%- endmacro %}

{#- Within recs_lists: `rows` less the substitutes of any anchor, in placements that forbid them. -#}
{% macro recs_without_substitutes(rows) -%}
    {%- set traits = ref("recs", "int_recs__product_traits") -%}
    select {{ rows }}.*
    from {{ rows }}
    anti join
        (
            select suspects.*
            from
                (
                    -- Subcategories clear most pairs before their names need fetching.
                    select
                        candidates.placement_key,
                        candidates.list_id,
                        candidates.product_key,
                        anchors.anchor_key
                    from {{ rows }} as candidates
                    left join {{ traits }} as shown on candidates.product_key = shown.product_key
                    inner join
                        (
                            select anchors.*, held.subcategory
                            from anchors
                            inner join {{ traits }} as held on anchors.anchor_key = held.product_key
                            where
                                anchors.placement_key in (
                                    select placement_key
                                    from placements
                                    where is_without_substitutes
                                )
                        ) as anchors
                        on candidates.placement_key = anchors.placement_key
                        and candidates.list_id = anchors.list_id
                    where coalesce(anchors.subcategory = shown.subcategory, true)
                ) as suspects
            left join {{ traits }} as held on suspects.anchor_key = held.product_key
            left join {{ traits }} as shown on suspects.product_key = shown.product_key
            where {{ recs.recs_is_substitute("held", "shown") }}
        ) as substitutes
        on {{ recs.recs_same_entry(rows, "substitutes") }}
{%- endmacro %}
