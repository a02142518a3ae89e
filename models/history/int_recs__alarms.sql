-- One row per way in which this build is too unlike the same shop's last one.
{% set most_lost_data = 0.2 %}
{% set most_lost_days = 7 %}
{% set most_lost_slots = 0.5 %}
{% set fewest_slots = 50 %}

with
    last as (
        select last.build_id, last.shop_id, last.recipe = build.recipe as is_same_recipe
        from {{ ref("int_recs__past_builds") }} as last
        cross join {{ ref("int_recs__this_build") }} as build
        where last.is_last and last.shop_id != 'demo'
    ),

    volumes as (
        select
            now.*,
            earlier.used_count as earlier_used_count,
            earlier.last_date as earlier_last_date,
            -- A setting can explain that fewer rows are used, but not that fewer arrived.
            last.is_same_recipe
            or now.read_count < (1 - {{ most_lost_data }}) * earlier.read_count as is_unexplained,
            last.is_same_recipe or now.read_count < earlier.read_count as is_end_unexplained
        from last
        inner join {{ recs_kept("volumes") }} as earlier on last.build_id = earlier.build_id
        inner join {{ ref("int_recs__input_volumes") }} as now on earlier.measure = now.measure
    ),

    restocked as (
        select now.id
        from last
        inner join {{ recs_kept("ids") }} as earlier on last.shop_id = earlier.shop_id
        inner join
            {{ ref("int_recs__ids") }} as now on earlier.kind = now.kind and earlier.id = now.id
        where now.is_available is distinct from earlier.is_available
    ),

    -- Filler and trials are meant to move. A product that is back in stock pushes one other out.
    lists as (
        select
            changes.placement,
            count(*) filter (
                where
                    not {{ recs_is_filler("previous_reason") }} and previous_reason != 'exploration'
            ) as slot_count,
            count(*) filter (
                where
                    change = 'removed'
                    and restocked.id is null
                    and not {{ recs_is_filler("previous_reason") }}
                    and previous_reason != 'exploration'
            )
            - count(restocked.id) filter (where change = 'added') as lost_count
        from {{ ref("int_recs__changes") }} as changes
        left join restocked on changes.product_id = restocked.id
        where (select bool_or(is_same_recipe) from last)
        group by changes.placement, changes.anchor_id
    ),

    placements as (
        select placement, sum(slot_count) as slot_count, sum(greatest(lost_count, 0)) as lost_count
        from lists
        group by placement
    )

select
    case
        when measure = 'customers'
        then 'The data has ' || used_count || ' known customers'
        else 'recs_' || measure || ' has ' || used_count || ' usable rows'
    end
    || ', and the last build had '
    || earlier_used_count
    || '.' as alarm
from volumes
where
    is_unexplained
    and used_count < (1 - {{ most_lost_data }}) * earlier_used_count
    -- A handful is no trend.
    and earlier_used_count - used_count >= 5

union all

select
    'recs_'
    || measure
    || ' ends on '
    || last_date
    || ', and for the last build it reached '
    || earlier_last_date
    || '.'
from volumes
where
    is_end_unexplained
    and {{ recs_days_between("last_date", "earlier_last_date") }} > {{ most_lost_days }}

union all

select
    'The '
    || placement
    || ' lists lose '
    || lost_count
    || ' of the '
    || slot_count
    || ' products that evidence had chosen, and no setting, rule or change of stock explains it.'
from placements
where slot_count >= {{ fewest_slots }} and lost_count > {{ most_lost_slots }} * slot_count
