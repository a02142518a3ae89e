-- One row: this build, as the history will have it.
with
    activity as (
        select
            max({{ recs_moment("ended_at") }}) as seen_until,
            -- A file of baskets has no dates, and all its rows are given the same one.
            case
                when min(started_at) < max(ended_at) or count(*) = 1
                then cast(max(ended_at) as date)
            end as data_through
        from {{ ref("int_recs__groups") }}
    ),

    rules as (
        select count(*) || ' ' || coalesce(sum({{ recs_stable_hash("label") }}), 0) as digest
        from {{ ref("int_recs__override_rows") }}
        where set_aside_reason is null
    ),

    timed as (
        select
            shop.shop_id,
            settings.build_id,
            settings.built_at,
            activity.*,
            -- Old data is being replayed, unless this shop's builds have been live or dated.
            {{ not var("recs_today") }}
            and {{ recs_days_between("activity.seen_until", "settings.built_at") }} >= 30
            and coalesce(last.in_force_at < last.published_at, true) as is_replay,
            greatest(
                coalesce({{ recs_optional("recs_today", "timestamp") }}, settings.built_at),
                last.published_at + interval 1 second
            ) as published_at
        from {{ ref("int_recs__shop") }} as shop
        cross join {{ ref("stg_recs__settings") }} as settings
        cross join activity
        left join {{ ref("int_recs__past_builds") }} as last on last.is_last
    )

select
    (select coalesce(max(build_number), 0) + 1 from {{ recs_kept("builds") }}) as build_number,
    build_id,
    shop_id,
    {{ recs_format_version() }} as format_version,
    built_at,
    published_at,
    -- Lists are never judged on what they learned from. A replay's count from where its data ends.
    greatest(
        seen_until + interval 1 second, case when not is_replay then published_at end
    ) as in_force_at,
    data_through,
    md5('{{ recs_recipe() }}' || rules.digest) as recipe
from timed
cross join rules
