-- One row per run: one model, learned in one window, under one set of rules. A run with a placement
-- serves that placement's list; the others are a model on its own, in a study.
with
    recommenders as ({{ recs_rows(recs_recommenders()) }}),

    placements as (select * from {{ ref("int_recs__placements") }}),

    challengers as (select distinct model, protocol from {{ ref("int_recs__challengers") }}),

    windows as (select * from {{ ref("int_recs__windows") }}),

    case_sets as (
        select {{ recs_protocol("signal") }} as case_set, 'comparison' as study, window_key
        from windows
        where training_window = 'evaluation'
        union all
        select 'random', 'random_split', window_key
        from windows
        where is_random
        union all
        -- Cold start is judged on views where the shop has them, and else on orders.
        select 'cold', 'cold_start', window_key
        from windows
        where training_window = 'evaluation' and signal = (select max(signal) from windows)
    ),

    -- A level is what a study varies: a support floor, a length of history, or a replay's window.
    studied as (
        select
            case_sets.study,
            case_sets.case_set,
            case_sets.window_key,
            recommenders.model,
            0 as level
        from recommenders
        inner join case_sets on contains(recommenders.studies, case_sets.case_set)
        union all
        select case_sets.study, case_sets.case_set, case_sets.window_key, challengers.model, 0
        from challengers
        inner join case_sets on challengers.protocol = case_sets.case_set
        union all
        select distinct 'floor_sweep', case_set, window_key, 'complement_rules', support_floor
        from case_sets
        cross join
            (values ({{ recs_checked("recs_sweep_floors") | join("), (") }})) as floors(
                support_floor
            )
        where case_set = 'basket'
        union all
        select 'learning_curve', case_set, window_key, 'short_history', history_count
        from case_sets
        cross join
            (values (1), (2), (5), (10), (20), (50), (100), (200), (500)) as sizes(history_count)
        where case_set = 'cold'
    ),

    -- The list that the shop gets; the same list on the holdout, as a whole and as the per-product
    -- rows that a shop imports; and what it has to beat, under the same rules.
    served as (
        select studies.study, placements.placement, placements.model
        from placements
        cross join (values ('published'), ('served'), ('imported')) as studies(study)
        where studies.study != 'imported' or placements.asked_with = 'products'
        union
        -- The first two again without the overrides, to show what those change and cost.
        select studies.study, placements.placement, placements.model
        from placements
        cross join (values ('unruled'), ('served_unruled')) as studies(study)
        where (select count(*) from {{ ref("int_recs__overrides") }}) > 0
        union
        select 'rival', placement, baseline
        from placements
        union
        select 'rival', placements.placement, challengers.model
        from placements
        inner join challengers on {{ recs_protocol("placements.signal") }} = challengers.protocol
        where
            placements.asked_with = 'products'
            and placements.is_filled
            and challengers.model != placements.model
        union
        select 'replay', placement, model
        from placements
        where asked_with = 'products' and is_filled and {{ var("recs_replay_builds") }} > 0
    ),

    plans as (
        select study, case_set, window_key, model, level, null as placement
        from studied
        union all
        select
            served.study,
            case
                when served.study in ('published', 'unruled')
                then null
                when placements.asked_with = 'products'
                then {{ recs_protocol("placements.signal") }}
                else 'next_order'
            end,
            windows.window_key,
            served.model,
            case when served.study = 'replay' then windows.window_key else 0 end,
            served.placement
        from served
        inner join placements on served.placement = placements.placement
        inner join
            windows
            on placements.signal = windows.signal
            and case
                when served.study in ('published', 'unruled')
                then windows.training_window = 'published'
                when served.study = 'replay'
                then windows.training_window in ('evaluation', 'replay')
                else windows.training_window = 'evaluation'
            end
    )

select
    cast(
        row_number() over (
            order by plans.study, plans.case_set, plans.placement, plans.model, plans.level
        ) as int
    ) as run_key,
    plans.*,
    windows.signal,
    {{ recs_protocol("windows.signal") }} as protocol,
    case
        when plans.study in ('floor_sweep', 'learning_curve')
        then plans.study
        when recommenders.model is null
        then 'challenger'
        else coalesce(nullif(recommenders.file, ''), recommenders.model)
    end as recommender,
    coalesce(recommenders.cue, 'product') as cue,
    coalesce(recommenders.combine = 'sum', plans.study != 'learning_curve') as is_summed,
    coalesce(recommenders.has_history, false) as has_history,
    coalesce(recommenders.skips_owned, false) as skips_owned,
    case
        when recommenders.reminder != ''
        then recommenders.reminder
        when windows.signal = 'view'
        then 'viewed_before'
        else 'bought_before'
    end as personal_reason,
    case when plans.study = 'replay' then windows.ends_on end as rebuilt_on,
    lead(case when plans.study = 'replay' then windows.ends_on end) over (
        partition by plans.study, plans.placement order by plans.level
    ) as replaced_on,
    plans.study != 'imported' as is_ranked,
    plans.study not like '%unruled' as has_overrides,
    -- Alternatives are all of one kind, and a reminder is of what the customer does buy.
    case
        when placements.is_without_substitutes
        then coalesce({{ recs_optional("recs_max_per_kind", "int") }}, 2)
        when placements.is_filled
        then {{ recs_optional("recs_max_per_kind", "int") }}
    end as kind_cap,
    case
        when placements.asked_with != 'customer'
        then {{ recs_optional("recs_max_per_brand", "int") }}
    end as brand_cap,
    coalesce(placements.is_filled, true) as is_filled,
    coalesce(placements.asked_with, 'products') as asked_with,
    coalesce(placements.is_without_substitutes, false) as is_without_substitutes,
    coalesce(
        placements.list_length,
        case
            when windows.signal = 'view'
            then {{ var("recs_product_page_length") }}
            else {{ var("recs_list_length") }}
        end
    ) as list_length,
    -- Enough bestsellers to fill a list beside the largest group, and as many again for its rules.
    case
        when coalesce(placements.is_filled, true) or recommenders.cue = 'shop'
        then
            2 * (
                {{ recs_longest_list() }} + greatest(
                    {{ var("recs_max_order_size") }}, {{ var("recs_max_session_size") }}, 100
                )
            )
        else 0
    end as filler_count
from plans
inner join windows on plans.window_key = windows.window_key
left join recommenders on plans.model = recommenders.model
left join placements on plans.placement = placements.placement
