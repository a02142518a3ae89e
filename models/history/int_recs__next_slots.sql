-- One row per remembered shop, slot, and period in which it held one product for one reason.
with
    build as (select * from {{ ref("int_recs__this_build") }}),

    changes as (
        select
            changes.*,
            build.shop_id,
            build.published_at,
            changes.change is null and changes.reason = changes.previous_reason as is_unchanged
        from {{ ref("int_recs__changes") }} as changes
        cross join build
    ),

    ended as (
        select slots.*
        from {{ recs_kept("slots") }} as slots
        semi join build on slots.shop_id = build.shop_id
        where slots.valid_to is not null
        union all
        select
            shop_id,
            placement,
            anchor_id,
            previous_position,
            product_id,
            previous_reason,
            valid_from,
            published_at
        from changes
        where previous_position is not null and not is_unchanged
    ),

    -- The oldest go first, a build at a time. The latest stay, as a rollback needs them.
    endings as (
        select
            valid_to,
            sum(count(*)) over (order by valid_to desc) as row_count,
            row_number() over (order by valid_to desc) = 1 as is_latest
        from ended
        group by valid_to
    ),

    remembered as (
        select endings.valid_to
        from endings
        cross join build
        where
            endings.is_latest
            or (
                endings.row_count <= {{ var("recs_max_history_rows") }}
                and {{ recs_days_between("endings.valid_to", "build.published_at") }}
                <= {{ var("recs_history_days") }}
            )
    )

    {{ recs_other_shops("slots") }}

union all

select ended.*
from ended
semi join remembered on ended.valid_to = remembered.valid_to

union all

select
    shop_id,
    placement,
    anchor_id,
    position,
    product_id,
    reason,
    case when is_unchanged then valid_from else published_at end,
    null
from changes
where position is not null
