-- One row per signal with groups to learn from: the pairs that they hold. It stops the run when
-- there are too many to count, or when lists would be published from nothing.
-- depends_on: {{ ref("int_recs__losses") }}
with
    volumes as (
        select
            signal,
            count(*) filter (where set_aside_reason is null) as kept_count,
            cast(
                sum(cast(group_size as bigint) * (group_size - 1)) filter (
                    where set_aside_reason is null
                )
                / 2 as bigint
            ) as pair_volume
        from {{ ref("int_recs__groups") }}
        where group_size > 0
        group by all
    ),

    judged as (
        select
            volumes.*,
            case
                when volumes.signal is null
                then 'recs_events holds no view and no purchase, so there is nothing to learn from.'
                when volumes.kept_count = 0 and volumes.signal = 'purchase'
                then
                    'Every order is set aside, as automated or as larger than recs_max_order_size. Check which column is read as order_id, in recs_columns.'
                when volumes.kept_count = 0
                then
                    'Every session is set aside, as a bot or as larger than recs_max_session_size. Check which columns are read as session_id and is_bot, in recs_columns.'
                when volumes.pair_volume > {{ var("recs_max_pairs") }}
                then
                    'The '
                    || volumes.signal
                    || ' data holds '
                    || volumes.pair_volume
                    || ' product pairs, more than recs_max_pairs ({{ var("recs_max_pairs") }}) allows.'
                    || ' Raise it, pass less history, or lower recs_max_order_size or recs_max_session_size.'
            end as fault
        from {{ ref("stg_recs__settings") }}
        left join volumes on true
    )

select
    signal,
    case when fault is null then pair_volume else {{ recs_fail("fault") }} end as pair_volume
from judged
