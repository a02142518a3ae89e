-- One row per distinct impression: the reason for its slot, and whether an order is credited to it.
-- A purchase is credited to the last time that its customer or session was shown the product.
{% set credit_days = 7 %}

with
    keys as (select * from {{ ref("int_recs__product_keys") }}),

    impressions as (
        select
            given.shown_at,
            translate({{ recs_tidy_word("given.placement") }}, ' -', '__') as placement,
            anchors.product_id as anchor_id,
            coalesce(products.product_id, given.product_id) as product_id,
            products.product_key,
            try_cast(given.position as int) as position,
            given.session_id,
            given.customer_id,
            count(*) as impression_count,
            sum(cast(given.is_clicked as int)) as click_count
        from {{ ref("stg_recs__impressions") }} as given
        left join keys as products on given.product_id = products.given_id
        left join keys as anchors on given.anchor_id = anchors.given_id
        where given.set_aside_reason is null
        group by all
    ),

    keyed as (
        select
            *,
            concat_ws(
                '|', shown_at, placement, anchor_id, product_id, position, session_id, customer_id
            ) as impression_id
        from impressions
    ),

    purchases as (
        select order_id, order_id as session_id, customer_id, product_key, ordered_at
        from {{ ref("int_recs__order_lines") }}
        where {{ var("recs_impressions") != "" }}
        union all
        select session_id, session_id, user_id, product_key, occurred_at
        from {{ ref("int_recs__events") }}
        where event_type = 'purchase' and {{ var("recs_impressions") != "" }}
    ),

    chances as (
        {% for person in ["customer_id", "session_id"] %}
            select purchases.order_id, purchases.ordered_at, keyed.*
            from purchases
            inner join
                keyed
                on purchases.{{ person }} = keyed.{{ person }}
                and purchases.product_key = keyed.product_key
                {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    credits as (
        select distinct impression_id
        from
            (
                select impression_id
                from chances
                where
                    -- An order with no time of day may have followed anything shown on that day.
                    (shown_at <= ordered_at or cast(shown_at as date) = ordered_at)
                    and {{ recs_days_between("shown_at", "ordered_at") }} <= {{ credit_days }}
                qualify
                    row_number() over (
                        partition by order_id, product_key
                        order by coalesce(click_count, 0) > 0 desc, shown_at desc, impression_id
                    )
                    = 1
            ) as credited
    )

select
    keyed.placement,
    cast(keyed.shown_at as date) as day,
    coalesce(keyed.position, slots.position) as position,
    slots.reason,
    keyed.product_id,
    keyed.impression_count,
    keyed.click_count,
    case
        when coalesce(keyed.customer_id, keyed.session_id) is not null
        then cast(credits.impression_id is not null as int)
    end as order_count
from keyed
left join credits on keyed.impression_id = credits.impression_id
left join
    {{ ref("int_recs__past_builds") }} as builds
    on {{ recs_was_in_force("builds", "keyed.shown_at") }}
left join
    {{ recs_kept("slots") }} as slots
    on keyed.placement = slots.placement
    and keyed.anchor_id = slots.anchor_id
    and keyed.product_id = slots.product_id
    and {{ recs_is_slot_of("slots", "builds") }}
