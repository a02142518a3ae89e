-- One row per placement, request and product that is placed otherwise than without the overrides,
-- or is pinned. A row of a customer's list stands for the customers that were not compared.
with
    runs as (
        select
            *,
            max(case when study = 'published' then run_key end) over (
                partition by placement
            ) as published_run_key
        from {{ ref("int_recs__runs") }}
        where study in ('published', 'unruled')
        qualify count(*) over (partition by placement) = 2
    ),

    slots as (
        select
            runs.published_run_key,
            runs.study,
            anchor_key as request_key,
            position,
            product_key,
            reason,
            1 as stride
        from {{ ref("int_recs__product_lists") }} as lists
        inner join runs on lists.run_key = runs.run_key
        union all
        select
            runs.published_run_key,
            runs.study,
            request_key,
            position,
            product_key,
            reason,
            strides.stride
        from {{ ref("int_recs__lists") }} as lists
        inner join runs on lists.run_key = runs.run_key
        cross join (select {{ recs_unruled_stride() }} as stride) as strides
        where runs.asked_with != 'products' and lists.request_key % strides.stride = 0
    ),

    places as (
        select
            published_run_key as run_key,
            request_key,
            product_key,
            stride,
            max(position) filter (where study = 'published') as position,
            max(position) filter (where study = 'unruled') as unruled_position,
            bool_or(reason = 'pinned') as is_pinned,
            count(max(position) filter (where study = 'published')) over list
            < count(max(position) filter (where study = 'unruled')) over list as is_shortened
        from slots
        group by published_run_key, request_key, product_key, stride
        window list as (partition by published_run_key, request_key)
    )

select *
from places
where is_pinned or position is distinct from unruled_position
