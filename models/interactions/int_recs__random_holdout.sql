-- One row per order that the random split holds out: as many as the time split does.
with
    orders as (
        select group_key, group_id, period
        from {{ ref("int_recs__groups") }}
        where {{ recs_is_evaluating() }} and signal = 'purchase' and set_aside_reason is null
    ),

    shuffled as (
        select group_key, row_number() over (order by md5(group_id), group_id) as draw from orders
    )

select group_key
from shuffled
where draw <= (select count(*) from orders where period = 'holdout')
