-- One row per valid view, cart or purchase event.
-- depends_on: {{ ref("int_recs__products") }}
{{ config(materialized="view") }}

select session_id, user_id, product_key, event_type, occurred_at, is_bot, unit_price
from {{ ref("int_recs__judged_events") }}
where set_aside_reason is null
