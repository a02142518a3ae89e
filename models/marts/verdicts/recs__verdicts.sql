-- One row per common belief about recommenders: whether this shop's data bears it out.
with
    beliefs as (
        select *
        from
            (
                values
                    (1, 'most_accurate_model', 'A higher hit rate means a better list.'),
                    (2, 'top_rules', 'The top association rules are good recommendations.'),
                    (3, 'cosine_neighbours', 'Cosine neighbours outdo plain rules.'),
                    (4, 'holdout_price', 'A holdout can put a price on a list.')
            ) as beliefs(position, belief, statement)
    ),

    pairs as (
        select *, case when is_from_key then 'by the answer key' else 'by the estimate' end as basis
        from {{ ref("int_recs__model_contests") }}
    ),

    -- Counting the others that a model beats, less those that beat it, ranks it with ties shared.
    ranks as (
        select
            model,
            sum(sign(hit_rate - other_hit_rate)) as hit_rank,
            sum(sign(extra_value - other_extra_value)) as value_rank
        from pairs
        group by model
    ),

    agreement as (
        select
            count(*) as model_count,
            sum(hit_rank * value_rank) / nullif(
                sqrt(sum(hit_rank * hit_rank) * sum(value_rank * value_rank)), 0
            ) as rank_correlation
        from ranks
    ),

    -- The pairs with a clearly better guesser, and the one that speaks most against the belief.
    reversals as (
        select
            *,
            count(case when is_value_lead_sure and value_lead < 0 then 1 end) over (
            ) as reversed_count,
            count(case when is_value_lead_sure and value_lead > 0 then 1 end) over (
            ) as agreed_count
        from pairs
        where hit_lead > 0
        qualify
            row_number() over (
                order by
                    is_value_lead_sure and value_lead < 0 desc,
                    extra_value - other_extra_value,
                    model,
                    other_model
            )
            = 1
    ),

    most_accurate_model as (
        select
            'most_accurate_model' as belief,
            case
                when reversed_count > 0
                then 'contradicted'
                when agreed_count > 0 and rank_correlation >= 0.8
                then 'supported'
                else 'undecided'
            end as verdict,
            rank_correlation as figure,
            reversed_count as other_figure,
            coalesce(
                'Across '
                || {{ recs_whole_text("model_count") }}
                || ' models, the rank correlation of hit rate with value '
                || basis
                || ' is '
                || cast(cast(round(rank_correlation, 2) as decimal(3, 2)) as string)
                || '. ',
                'Every model is worth the same. '
            ) || case
                when verdict = 'contradicted'
                then
                    'For one, '
                    || model
                    || ' is right in '
                    || {{ recs_percent_text("hit_rate") }}
                    || ' of cases and '
                    || other_model
                    || ' in '
                    || {{ recs_percent_text("other_hit_rate") }}
                    || ', yet they are worth '
                    || {{ recs_whole_text("extra_value") }}
                    || ' and '
                    || {{ recs_whole_text("other_extra_value") }}
                    || ' per 1,000 cases. Both gaps are more than chance.'
                when verdict = 'supported'
                then 'No better guesser is worth clearly less than a worse one.'
                else
                    'No better guesser is worth clearly less than a worse one, but that is too little to go on.'
            end
            || case
                when is_from_key
                then ''
                else ' The estimate favours expected_value, so it takes no part.'
            end as evidence
        from reversals
        cross join agreement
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
                -- In a very small shop even a true link cannot pass the test.
                when
                    rule_count < 10
                    or not (is_from_key or (select coalesce(max(hit_count), 0) from pairs) >= 30)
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
        from pairs
        where model = 'cosine' and other_model = 'confidence'
    ),

    best_guesser as (
        select *
        from pairs
        qualify row_number() over (order by hit_count desc, model, other_model) = 1
    ),

    -- Orders alone can show that most hits would have happened anyway, but never that they would
    -- not. Few orders reveal few links, so the estimate is taken at the top of its interval.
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
        from best_guesser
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
