-- One row per customer id that is no one person, such as a till's for all who give no name. It is
-- on a tenth of the lines, and orders several times a day.
with
    lines as (select * from {{ ref("stg_recs__typed_lines") }} where set_aside_reason is null),

    large as (
        select {{ recs_join_key("customer_id") }} as customer_key
        from lines
        where customer_id is not null
        group by customer_key
        having 10 * count(*) >= (select count(*) from lines)
    )

select customer_id
from lines
where
    {{ recs_join_key("customer_id") }} in (select customer_key from large)
    and customer_id is not null
group by customer_id
having
    count(distinct order_id) >= greatest(20, 3 * count(distinct cast(ordered_at as date)))
    and count(distinct cast(ordered_at as date)) >= 3
    and count(distinct product_id) >= 5
