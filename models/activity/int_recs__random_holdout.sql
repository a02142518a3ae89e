-- One row per order that the random split holds out: as many as the time split does, by lowest md5.
with
    orders as (
        select
            group_key,
            group_id,
            period,
            md5(group_id) as draw,
            substr(md5(group_id), 1, 3) as bucket
        from {{ ref("int_recs__groups") }}
        where signal = 'purchase' and set_aside_reason is null
    ),

    -- Sorting within buckets spares one sort of every order.
    buckets as (
        select
            bucket,
            sum(count(*) filter (where period = 'holdout')) over ()
            - sum(count(*)) over (order by bucket)
            + count(*) as open_count
        from orders
        group by bucket
    )

select orders.group_key
from orders
inner join buckets on orders.bucket = buckets.bucket
where buckets.open_count > 0
qualify
    row_number() over (partition by orders.bucket order by orders.draw, orders.group_id)
    <= buckets.open_count
