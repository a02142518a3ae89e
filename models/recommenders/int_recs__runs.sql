-- One row per run: one model, learned in one window, to be scored on one set of cases.
with
    registry as ({{ recs_recommender_rows() }}),

    windows as (select * from {{ ref("int_recs__windows") }}),

    case_sets as (
        select
            case
                when training_window = 'random'
                then 'random'
                when signal = 'view'
                then 'session'
                else 'basket'
            end as case_set,
            signal,
            window_key
        from windows
        where training_window in ('evaluation', 'random')

        union all

        -- Cold start is judged on views where the shop has them, and else on orders.
        select 'cold' as case_set, signal, window_key
        from windows
        where training_window = 'evaluation' and signal = (select max(signal) from windows)
    ),

    model_sets as (
        select *
        from
            (
                values
                    ('comparison', 'basket', 'basket'),
                    ('comparison', 'session', 'session'),
                    ('random_split', 'random', 'basket'),
                    ('cold_start', 'cold', 'cold_start')
            ) as model_sets(study, case_set, model_set)
    ),

    plans as (
        select
            model_sets.study,
            model_sets.case_set,
            registry.model,
            registry.recommender,
            registry.combine,
            case
                when registry.model = 'complement_rules' then {{ var("recs_support_floor") }} else 0
            end as variant
        from registry
        inner join model_sets on registry.model_set = model_sets.model_set
        -- The plain models show what a random split does; the costly two would show it again.
        where
            model_sets.study != 'random_split' or registry.model not in ('blend', 'expected_value')

        union all

        select distinct
            'floor_sweep', 'basket', 'complement_rules', 'complement_rules', 'max', support_floor
        from
            (values ({{ recs_checked("recs_sweep_floors") | join("), (") }})) as floors(
                support_floor
            )

        union all

        select 'learning_curve', 'cold', 'short_history', 'short_history', 'max', history_count
        from (values (1), (2), (5), (10), (20), (50), (100), (200), (500)) as sizes(history_count)

        union all

        select distinct 'comparison', protocol, model, 'challenger', 'sum', 0
        from {{ ref("int_recs__challengers") }}
    )

select
    cast(
        row_number() over (order by plans.study, plans.case_set, plans.model, plans.variant) as int
    ) as run_key,
    plans.*,
    plans.recommender = 'complement_rules' as skips_owned,
    {{ recs_protocol("case_sets.signal") }} as protocol,
    case_sets.window_key,
    case
        when case_sets.signal = 'view'
        then {{ var("recs_product_page_length") }}
        else {{ var("recs_list_length") }}
    end as list_length
from plans
inner join case_sets on plans.case_set = case_sets.case_set
