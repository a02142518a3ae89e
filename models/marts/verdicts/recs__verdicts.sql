-- One row per common belief about recommenders: whether this shop's data bears it out.
with
    beliefs as (
        select *
        from
            (
                values
                    (1, 'most_accurate_model', 'The most accurate model is the one to ship.'),
                    (2, 'top_rules', 'The top association rules are good recommendations.'),
                    (3, 'cosine_neighbours', 'Cosine neighbours outdo plain rules.'),
                    (4, 'holdout_price', 'A holdout can put a price on a list.')
            ) as beliefs(position, belief, statement)
    ),

    pairs as (
        select
            *,
            case when is_from_key then 'by the answer key' else 'by the estimate' end as basis,
            other_extra_value - extra_value as shortfall
        from {{ ref("int_recs__value_differences") }}
        where not is_self_graded
    ),

    -- The most accurate model, beside whichever other earns most.
    contest as (
        select *, 25e-3 / count(*) over (partition by model) as tail_share
        from pairs
        qualify
            row_number() over (order by hit_count desc, model, other_extra_value desc, other_model)
            = 1
    ),

    -- The rival was picked as the best of several, so the margin is widened to match.
    widened as (
        select *, -{{ recs_normal_quantile("tail_share") }} * standard_error as margin from contest
    ),

    most_accurate_model as (
        select
            'most_accurate_model' as belief,
            case
                when shortfall > margin
                then 'contradicted'
                when hit_count >= 30 and shortfall + margin < extra_value / 10
                then 'supported'
                else 'undecided'
            end as verdict,
            extra_value as figure,
            other_extra_value as other_figure,
            'The best guesser, '
            || model
            || ', is right in '
            || {{ recs_percent_text("hit_rate") }}
            || ' of cases and is worth '
            || {{ recs_whole_text("extra_value") }}
            || ' per 1,000 cases '
            || basis
            || '. The most valuable of the others, '
            || other_model
            || ', is right in '
            || {{ recs_percent_text("other_hit_rate") }}
            || ' and is worth '
            || {{ recs_whole_text("other_extra_value") }}
            || '.'
            || case
                when verdict = 'supported'
                then ' The best guesser gives up less than a tenth, if anything.'
                when verdict = 'contradicted'
                then ' That gap is more than chance.'
                when margin > 0
                then ' Chance alone could make a gap of ' || {{ recs_whole_text("margin") }} || '.'
                else ' That is too little to go on.'
            end
            || case
                when is_from_key
                then ''
                else ' The estimate favours expected_value, so it takes no part.'
            end as evidence
        from widened
    ),

    rule_shares as (
        select
            min(rule_count) as rule_count,
            count(true_link_share) > 0 as is_from_key,
            max(coalesce(true_link_share, complement_share)) filter (
                where ranking = 'confidence'
            ) as by_confidence,
            max(coalesce(true_link_share, complement_share)) filter (
                where ranking = 'lift'
            ) as by_lift,
            max(bestseller_share) filter (where ranking = 'confidence') as bestseller_share,
            max(median_pair_count) filter (where ranking = 'lift') as median_pair_count
        from {{ ref("recs__rule_quality") }}
        where ranking in ('confidence', 'lift')
    ),

    top_rules as (
        select
            'top_rules' as belief,
            case
                when rule_count < 10
                then 'undecided'
                when least(by_confidence, by_lift) < 0.5
                then 'contradicted'
                when least(by_confidence, by_lift) >= 0.8
                then 'supported'
                else 'undecided'
            end as verdict,
            by_confidence as figure,
            by_lift as other_figure,
            'Of the top '
            || {{ recs_whole_text("rule_count") }}
            || ' rules by confidence, '
            || {{ recs_percent_text("by_confidence") }}
            || case
                when is_from_key then ' are true links' else ' pass the test for complements'
            end
            || ' and '
            || {{ recs_percent_text("bestseller_share") }}
            || ' point at a bestseller. By lift the first figure is '
            || {{ recs_percent_text("by_lift") }}
            || ', and the typical rule rests on '
            || {{ recs_whole_text("median_pair_count") }}
            || ' orders.' as evidence
        from rule_shares
        where rule_count is not null
    ),

    cosine_leads as (
        select
            pairs.*,
            case
                when hits.is_beyond_noise then sign(hits.hit_rate_difference) else 0
            end as hit_lead,
            case
                when abs(pairs.shortfall) > {{ recs_z95() }} * pairs.standard_error
                then - sign(pairs.shortfall)
                else 0
            end as value_lead
        from pairs
        inner join
            {{ ref("recs__model_differences") }} as hits
            on pairs.model = hits.model
            and pairs.other_model = hits.other_model
        where
            hits.protocol = 'basket' and pairs.model = 'cosine' and pairs.other_model = 'confidence'
    ),

    cosine_neighbours as (
        select
            'cosine_neighbours' as belief,
            case
                when hit_lead + value_lead > 0
                then 'supported'
                when hit_lead + value_lead < 0
                then 'contradicted'
                else 'undecided'
            end as verdict,
            hit_rate as figure,
            other_hit_rate as other_figure,
            'Cosine is right in '
            || {{ recs_percent_text("hit_rate") }}
            || ' of cases and confidence in '
            || {{ recs_percent_text("other_hit_rate") }}
            || case when hit_lead = 0 then ', which could be chance' else ', a real difference' end
            || '. They are worth '
            || {{ recs_whole_text("extra_value") }}
            || ' and '
            || {{ recs_whole_text("other_extra_value") }}
            || ' per 1,000 cases '
            || basis
            || case
                when value_lead = 0 then ', which could be chance.' else ', a real difference.'
            end as evidence
        from cosine_leads
    ),

    -- Few orders reveal few links, so the estimate is taken at the top of its interval.
    priced as (
        select
            contest.*,
            case
                when contest.is_from_key
                then contest.extra_value
                else least(models.estimated_value_high, contest.face_value)
            end as extra_value_high
        from contest
        inner join {{ ref("recs__model_comparison") }} as models on contest.model = models.model
        where models.protocol = 'basket'
    ),

    -- Orders alone can show that most hits would have happened anyway, but never that they would
    -- not.
    holdout_price as (
        select
            'holdout_price' as belief,
            case
                when hit_count < 30
                then 'undecided'
                when extra_value_high < face_value / 2
                then 'contradicted'
                when is_from_key and extra_value >= face_value * 0.8
                then 'supported'
                else 'undecided'
            end as verdict,
            face_value as figure,
            extra_value_high as other_figure,
            'The '
            || {{ recs_whole_text("hit_count") }}
            || ' right guesses of '
            || model
            || ' come to '
            || {{ recs_whole_text("face_value") }}
            || ' per 1,000 cases at face value. Of that, no more than '
            || {{ recs_whole_text("extra_value_high") }}
            || ' is owed to a link with another product, '
            || basis
            || '. These shoppers never saw the list, so what it would add takes a live test.'
            as evidence
        from priced
    ),

    findings as (
        select *
        from most_accurate_model
        union all
        select *
        from top_rules
        union all
        select *
        from cosine_neighbours
        union all
        select *
        from holdout_price
    )

select
    beliefs.belief,
    beliefs.position,
    beliefs.statement,
    coalesce(findings.verdict, 'undecided') as verdict,
    coalesce(
        findings.evidence, 'There are too few orders of two or more products to judge by.'
    ) as evidence,
    cast(findings.figure as double) as figure,
    cast(findings.other_figure as double) as other_figure
from beliefs
left join findings on beliefs.belief = findings.belief
