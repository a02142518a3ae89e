-- One row per input: how many of its rows repeat an earlier one.
{% set line_key = recs_join_key("order_id, product_id, ordered_at, quantity, unit_price") %}
{% set event_key = recs_join_key("session_id, product_id, event_type, occurred_at") %}

-- Lines and events are compared by a 64-bit hash, so that no text is held for each of them.
with
    line_keys as (
        select {{ line_key }} as row_key, count(*) - 1 as repeat_count
        from {{ ref("stg_recs__order_lines") }}
        where set_aside_reason is null
        group by row_key
        having count(*) > 1
    ),

    event_keys as (
        select {{ event_key }} as row_key, count(*) - 1 as repeat_count
        from {{ ref("stg_recs__events") }}
        where set_aside_reason is null
        group by row_key
        having count(*) > 1
    ),

    listings as (
        select ids.variant_id, count(*) - 1 as repeat_count
        from {{ ref("stg_recs__products") }} as catalogue
        inner join {{ ref("int_recs__product_ids") }} as ids on catalogue.product_id = ids.given_id
        where catalogue.set_aside_reason is null
        group by ids.variant_id
        having count(*) > 1
    )

select
    'order_lines' as input,
    'duplicate' as check_name,
    (select sum(repeat_count) from line_keys) as row_count,
    min('order ' || order_id || ' product ' || product_id) as example
from {{ ref("stg_recs__order_lines") }}
where {{ line_key }} in (select row_key from line_keys)
union all
select
    'events',
    'duplicate',
    (select sum(repeat_count) from event_keys),
    min(event_type || ' product ' || product_id || ' at ' || occurred_at)
from {{ ref("stg_recs__events") }}
where {{ event_key }} in (select row_key from event_keys)
union all
select 'products', 'duplicate', sum(repeat_count), min('product ' || variant_id)
from listings
