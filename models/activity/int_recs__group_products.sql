-- One row per group and product: bought in that order, or viewed in that session.
select
    'purchase' as signal,
    {{ recs_join_key("order_id") }} as group_key,
    product_key,
    min(ordered_at) as first_at
from {{ ref("int_recs__order_lines") }}
group by all

union all

select 'view' as signal, group_key, product_key, first_viewed_at as first_at
from {{ ref("int_recs__session_products") }}
where first_viewed_at is not null
