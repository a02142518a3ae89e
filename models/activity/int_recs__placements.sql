-- One row per placement: its rules, and the model behind it. It stops the run on a model that could
-- not fill its placement.
with
    placements as ({{ recs_rows(recs_shop_placements()) }}),

    recommenders as ({{ recs_rows(recs_recommenders()) }}),

    choices as (
        select placements.placement, recommenders.model
        from placements
        cross join recommenders
        where
            contains(recommenders.signals, placements.signal)
            and (
                placements.asked_with != 'customer'
                or recommenders.cue = 'customer'
                or recommenders.has_history
            )
        union
        select placements.placement, challengers.model
        from placements
        inner join
            {{ ref("int_recs__challengers") }} as challengers
            on {{ recs_protocol("placements.signal") }} = challengers.protocol
        where placements.asked_with != 'customer'
    ),

    judged as (
        select
            placements.placement,
            bool_or(choices.model = placements.model) as is_possible,
            'recs_placement_models: '
            || placements.placement
            || ' cannot be filled by "'
            || placements.model
            || '". Choose one of '
            || {{ recs_list_of("choices.model") }}
            || '.' as fault
        from placements
        inner join choices on placements.placement = choices.placement
        group by placements.placement, placements.model
    )

select placements.*
from placements
inner join judged on placements.placement = judged.placement
where case when judged.is_possible then true else {{ recs_fail("judged.fault") }} end
