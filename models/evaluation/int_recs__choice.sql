-- One row: which served list to put on the basket page, and what may be claimed for it.
with
    judged as (
        select
            *,
            annual_gain / nullif(annual_basket_value, 0) as gain_share,
            -- A few customers say too little about the rest.
            customer_count >= 30 and annual_gain > annual_margin as is_gain_real,
            is_gain_real and gain_share >= {{ var("recs_min_gain_share") }} as is_gain_large,
            greatest(filler_share, product_filler_share) > 0.5e0 as is_mostly_filler,
            -- Such a list is top sellers by another name, for nearly every cart or product.
            is_gain_large and greatest(filler_share, product_filler_share) < 0.9e0 as is_proven,
            -- Something as common as three cases in the holdout could well have been missed.
            customer_count < 30
            or (annual_gain + annual_margin) / nullif(annual_basket_value, 0) + 3 / case_count
            >= {{ var("recs_min_gain_share") }} as is_gain_possible
        from {{ ref("int_recs__list_evidence") }}
    ),

    -- The estimate leans towards complements, so a lead for them would prove nothing, while a loss
    -- does. With nothing proven, the basket list stays unless something speaks against it.
    chosen as (
        select
            *,
            case
                when better_challenger is not null and customer_count >= 30
                then 'challenger_earns_more'
                when is_proven and is_without_substitutes
                then 'complements_found'
                when is_proven
                then 'predictor_earns_more'
                when bool_or(is_gain_large) over ()
                then 'mostly_filler'
                when bool_or(is_gain_real) over ()
                then 'gain_too_small'
                when bool_or(is_gain_possible) over ()
                then 'too_little_data'
                else 'no_value_found'
            end as reason
        from judged
        qualify
            row_number() over (
                order by
                    is_proven desc,
                    is_proven and is_outdone,
                    is_proven and is_without_substitutes desc,
                    coalesce(
                        is_without_substitutes
                        and not (is_mostly_filler or is_outdone or is_worse_guesser),
                        false
                    ) desc,
                    is_better_guesser desc,
                    is_without_substitutes,
                    hit_rate desc,
                    placement
            )
            = 1
    )

select
    chosen.placement,
    chosen.model,
    coalesce(chosen.reason, 'not_evaluated') as reason,
    chosen.value_unit,
    chosen.annual_value,
    chosen.annual_value_low,
    chosen.annual_value_high,
    chosen.annual_basket_count,
    chosen.top_sellers_annual_value,
    chosen.annual_gain,
    chosen.annual_gain - chosen.annual_margin as annual_gain_low,
    chosen.annual_gain + chosen.annual_margin as annual_gain_high,
    chosen.gain_share,
    chosen.is_gain_real,
    chosen.is_better_guesser,
    chosen.is_worse_guesser,
    chosen.filler_share,
    chosen.product_filler_share,
    chosen.is_mostly_filler,
    chosen.better_challenger
from (select 1 as one) as shop
left join chosen on true
