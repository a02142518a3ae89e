{#-
    Finished lists for `members`, a relation of (placement, list_id, product_key, is_anchor): the
    products that a list is for, and those it must only leave out. Product, customer and cart lists
    all come from here, so exclusions, overrides and filling are the same for all. Host projects
    reach it through recs_cart_recommendations, so it reads no var and qualifies every name.
-#}
{% macro recs_lists(members) %}
    with
        list_members as (select * from {{ members }}),

        anchors as (
            select placement, list_id, product_key as anchor_key from list_members where is_anchor
        ),

        lists as (
            select requested.list_id, placements.*
            from (select distinct placement, list_id from anchors) as requested
            inner join
                {{ ref("recs", "int_recs__placements") }} as placements
                on requested.placement = placements.placement
        ),

        overrides as (select * from {{ ref("recs", "int_recs__placement_overrides") }}),

        shop_overrides as (select * from overrides where anchor_key is null),

        anchor_overrides as (
            select anchors.list_id, overrides.*
            from anchors
            inner join
                overrides
                on anchors.placement = overrides.placement
                and anchors.anchor_key = overrides.anchor_key
        ),

        barred as (
            select placement, list_id, product_key
            from list_members
            union all
            select placement, list_id, product_key
            from anchor_overrides
            where action = 'block'
        ),

        pins as (
            select
                pins.placement,
                pins.list_id,
                pins.product_key,
                min(pins.position) as position,
                max(pins.group_share) as score,
                min(pins.popularity_rank) as popularity_rank
            from
                (
                    select *
                    from anchor_overrides
                    where action = 'pin'
                    union all
                    select lists.list_id, shop_overrides.*
                    from lists
                    inner join shop_overrides on lists.placement = shop_overrides.placement
                    where shop_overrides.action = 'pin'
                ) as pins
                {{ recs.recs_unless_barred("pins") }}
            group by all
        ),

        offered as (
            select anchors.placement, anchors.list_id, placements.list_length, offers.*
            from anchors
            inner join
                {{ ref("recs", "int_recs__placements") }} as placements
                on anchors.placement = placements.placement
            inner join
                {{ ref("recs", "int_recs__offers") }} as offers
                on placements.source = offers.source
                and anchors.anchor_key = offers.anchor_key
        ),

        -- Two anchors may offer one product: it stands once, at its better score.
        best_offers as (
            select offered.*
            from offered {{ recs.recs_unless_barred("offered") }}
            qualify
                row_number() over (
                    partition by offered.placement, offered.list_id, offered.product_key
                    order by offered.tier, offered.score desc, offered.anchor_key
                )
                = 1
        ),

        -- Comparing names is dear, so a large cart's long tail of offers is cut first.
        leading_offers as (
            select *
            from best_offers
            qualify
                {{ recs.recs_rank("placement, list_id", tier="tier") }} <= 3 * list_length
                or product_key in (select product_key from overrides where action = 'boost')
        ),

        kept_offers as ({{ recs.recs_without_substitutes("leading_offers") }}),

        -- The pool is deep enough to outlast whatever the list rules out.
        short_lists as (
            select
                lists.placement,
                lists.list_id,
                barred_counts.barred_count
                + lists.list_length
                * case when lists.is_without_substitutes then 5 else 1 end as depth
            from lists
            inner join
                (
                    select placement, list_id, count(*) as barred_count from barred group by all
                ) as barred_counts
                on lists.placement = barred_counts.placement
                and lists.list_id = barred_counts.list_id
            left join
                (
                    select placement, list_id, count(*) as offer_count from kept_offers group by all
                ) as offer_counts
                on lists.placement = offer_counts.placement
                and lists.list_id = offer_counts.list_id
            where coalesce(offer_counts.offer_count, 0) < lists.list_length
        ),

        pooled as (
            select
                wanted.placement,
                wanted.list_id,
                fillers.product_key,
                fillers.score,
                fillers.popularity_rank
            from
                (
                    select
                        placement,
                        list_id,
                        {{ recs.recs_unnest(recs.recs_sequence(0, "depth")) }} as depth
                    from short_lists
                ) as wanted
            inner join
                {{ ref("recs", "int_recs__fillers") }} as fillers
                on wanted.placement = fillers.placement
                and wanted.depth = fillers.depth
        ),

        fillers as (
            select pooled.*
            from pooled {{ recs.recs_unless_barred("pooled") }}
            anti join
                kept_offers
                on pooled.placement = kept_offers.placement
                and pooled.list_id = kept_offers.list_id
                and pooled.product_key = kept_offers.product_key
        ),

        kept_fillers as ({{ recs.recs_without_substitutes("fillers") }}),

        chain as (
            select placement, list_id, product_key, anchor_key, tier, score, popularity_rank, reason
            from kept_offers
            union all
            select
                placement, list_id, product_key, null, 5, score, popularity_rank, 'shop_best_seller'
            from kept_fillers
        ),

        boosted as (
            select
                chain.*,
                chain.score * coalesce(anchor_boosts.weight, shop_boosts.weight, 1) as boosted_score
            from chain
            left join
                (
                    select placement, list_id, product_key, max(weight) as weight
                    from anchor_overrides
                    where action = 'boost'
                    group by all
                ) as anchor_boosts
                on chain.placement = anchor_boosts.placement
                and chain.list_id = anchor_boosts.list_id
                and chain.product_key = anchor_boosts.product_key
            left join
                (
                    select placement, product_key, max(weight) as weight
                    from shop_overrides
                    where action = 'boost'
                    group by all
                ) as shop_boosts
                on chain.placement = shop_boosts.placement
                and chain.product_key = shop_boosts.product_key
            anti join
                pins
                on chain.placement = pins.placement
                and chain.list_id = pins.list_id
                and chain.product_key = pins.product_key
        ),

        placed as (
            select
                placement,
                list_id,
                product_key,
                anchor_key,
                boosted_score as score,
                reason,
                {{ recs.recs_rank("placement, list_id", "boosted_score", tier="tier") }} as place,
                null as pin_order
            from boosted
            qualify place <= (select max(list_length) from lists)

            union all

            -- A pin goes ahead of the ranked product that would otherwise take its position.
            select
                placement,
                list_id,
                product_key,
                null,
                score,
                'pinned',
                position
                + 1
                - dense_rank() over (partition by placement, list_id order by position),
                row_number() over (
                    partition by placement, list_id order by position, popularity_rank
                )
            from pins
        )

    select
        placed.placement,
        placed.list_id,
        cast(
            row_number() over (
                partition by placed.placement, placed.list_id
                order by placed.place, placed.pin_order nulls last
            ) as int
        ) as position,
        placed.product_key,
        placed.anchor_key,
        placed.score,
        placed.reason
    from placed
    inner join
        {{ ref("recs", "int_recs__placements") }} as placements
        on placed.placement = placements.placement
    qualify position <= placements.list_length
{% endmacro %}

{#- Within recs_lists: the joins that drop a list's own products and whatever is blocked. -#}
{% macro recs_unless_barred(rows) -%}
    anti join
        barred
        on {{ rows }}.placement = barred.placement
        and {{ rows }}.list_id = barred.list_id
        and {{ rows }}.product_key = barred.product_key
    anti join
        shop_overrides as blocks
        on blocks.action = 'block'
        and {{ rows }}.placement = blocks.placement
        and {{ rows }}.product_key = blocks.product_key
{%- endmacro %}

{#- Within recs_lists: `rows` less the substitutes of any anchor, in placements that forbid them. -#}
{% macro recs_without_substitutes(rows) -%}
    select {{ rows }}.*
    from {{ rows }}
    anti join
        (
            select candidates.placement, candidates.list_id, candidates.product_key
            from {{ rows }} as candidates
            inner join
                anchors
                on candidates.placement = anchors.placement
                and candidates.list_id = anchors.list_id
            inner join
                {{ ref("recs", "int_recs__product_traits") }} as held
                on anchors.anchor_key = held.product_key
            inner join
                {{ ref("recs", "int_recs__product_traits") }} as shown
                on candidates.product_key = shown.product_key
            where
                candidates.placement in (
                    select placement
                    from {{ ref("recs", "int_recs__placements") }}
                    where is_without_substitutes
                )
                and {{ recs.recs_is_substitute("held", "shown") }}
        ) as substitutes
        on {{ rows }}.placement = substitutes.placement
        and {{ rows }}.list_id = substitutes.list_id
        and {{ rows }}.product_key = substitutes.product_key
{%- endmacro %}
