-- One row per metric: the live test's readout. Empty until recs_assignments is given.
with
    period as (select * from {{ ref("int_recs__test_period") }} where starts_on is not null),

    moments as (select * from {{ ref("int_recs__test_moments") }}),

    arms as (
        select
            count(*) filter (where variant = 'control') as control_count,
            count(*) filter (where variant = 'treatment') as treatment_count,
            coalesce({{ recs_exact_sum("revenue") }}, 0) as revenue,
            -- Distance from an even split in standard errors, with the continuity correction.
            greatest(abs(control_count - treatment_count) - 1, 0)
            / sqrt(nullif(count(*), 0)) as imbalance
        from {{ ref("int_recs__test_customers") }}
    ),

    sales as (
        select {{ recs_exact_sum("orders.revenue") }} as revenue
        from {{ ref("int_recs__test_orders") }} as orders
        cross join period
        where
            orders.ordered_at >= period.starts_on
            and (period.ends_on is null or orders.ordered_at < period.ends_on + 1)
    ),

    -- CUPED: take from each arm the part of its mean that its earlier orders predict. The slope is
    -- shared, so that the effect stays unbiased.
    adjusted as (
        select
            arm.metric,
            arm.cohort,
            arm.customer_count,
            arm.metric_mean,
            arm.metric_variance / arm.customer_count as plain_noise,
            coalesce(pooled.covariance / nullif(round(pooled.prior_variance, 12), 0), 0) as theta,
            arm.metric_mean
            - theta * coalesce(arm.prior_mean - pooled.prior_mean, 0) as adjusted_mean,
            abs(
                arm.metric_variance
                - 2 * theta * arm.covariance
                + theta * theta * arm.prior_variance
            )
            / arm.customer_count as noise
        from moments as arm
        inner join moments as pooled on arm.metric = pooled.metric and pooled.cohort = 'both'
        where arm.cohort in ('control', 'treatment')
    ),

    effects as (
        select
            metrics.*,
            control.metric_mean as control_mean,
            treatment.metric_mean as treatment_mean,
            control.adjusted_mean as adjusted_control_mean,
            treatment.adjusted_mean - control.adjusted_mean as effect,
            -- With no spread at all there is no interval, rather than a certain result.
            nullif(round(control.noise + treatment.noise, 15), 0) as effect_variance,
            control.plain_noise + treatment.plain_noise as plain_variance,
            -- Welch's degrees of freedom.
            power(effect_variance, 2) / nullif(
                power(control.noise, 2) / nullif(control.customer_count - 1, 0)
                + power(treatment.noise, 2) / nullif(treatment.customer_count - 1, 0),
                0
            ) as freedom,
            {{ recs_test_critical_z() }} as z
        from {{ ref("int_recs__test_metrics") }} as metrics
        left join
            adjusted as control on metrics.metric = control.metric and control.cohort = 'control'
        left join
            adjusted as treatment
            on metrics.metric = treatment.metric
            and treatment.cohort = 'treatment'
    ),

    readouts as (
        select
            effects.*,
            {{ recs_student_quantile("z", "freedom") }} * sqrt(effect_variance) as margin,
            arms.control_count,
            arms.treatment_count,
            round(2 * {{ recs_normal_tail("arms.imbalance") }}, 7) as sample_ratio_p,
            round(abs(sales.revenue - arms.revenue), 6) as uncovered_revenue,
            sales.revenue as shop_revenue
        from effects
        cross join arms
        cross join sales
    )

select
    metric,
    position,
    role,
    period.has_prices,
    control_count,
    treatment_count,
    round(control_mean, 9) as control_mean,
    round(treatment_mean, 9) as treatment_mean,
    round(effect, 9) as effect,
    round(readouts.effect - margin, 9) as effect_low,
    round(readouts.effect + margin, 9) as effect_high,
    round(readouts.effect / nullif(adjusted_control_mean, 0), 9) as relative_effect,
    round(1 - effect_variance / nullif(plain_variance, 0), 9) as variance_reduction,
    cast(1 - {{ var("recs_test_alpha") }} as double) as confidence_level,
    sample_ratio_p,
    sample_ratio_p < 0.001 as has_sample_ratio_alarm,
    uncovered_revenue,
    round(uncovered_revenue / nullif(shop_revenue, 0), 9) as uncovered_revenue_share,
    period.starts_on,
    period.ends_on,
    period.last_date,
    case
        when has_sample_ratio_alarm
        then 'invalid'
        when period.ends_on is null
        then 'no_end_date'
        when period.last_date is null or period.last_date < period.ends_on
        then 'running'
        when margin is null
        then 'too_little_data'
        else 'ended'
    end as status,
    -- Acting on the first night that an interval clears zero would find effects that are not there.
    case
        when status <> 'ended'
        then null
        when readouts.effect > margin
        then 'better'
        when readouts.effect < - margin
        then 'worse'
        else 'inconclusive'
    end as verdict
from readouts
cross join period
