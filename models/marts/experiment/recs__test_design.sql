-- One row per metric: the customers and weeks that a live test needs, and what it could detect.
with
    period as (select * from {{ ref("int_recs__test_period") }} where last_date is not null),

    recent_sales as (
        select
            {{
                recs_exact_sum(
                    "case when orders.customer_key is null then orders.revenue else 0 end"
                )
            }} / nullif({{ recs_exact_sum("orders.revenue") }}, 0) as guest_revenue_share,
            count(*) filter (where orders.is_basket)
            / nullif({{ recs_exact_sum("orders.revenue") }}, 0) as baskets_per_revenue
        from {{ ref("int_recs__test_orders") }} as orders
        cross join period
        where
            orders.ordered_at >= period.rehearsal_starts_on
            and orders.ordered_at < period.history_ends_before
    ),

    -- A part of what the served list reaches beyond top sellers, as a share of all revenue.
    estimate as (
        select
            max(choice.annual_gain / choice.annual_basket_count * recent_sales.baskets_per_revenue)
            * {{ var("recs_test_reach_share") }}
            / (
                select nullif(max(usual_margin_share), 0) from {{ ref("int_recs__sale_values") }}
            ) as revenue_share
        from {{ ref("int_recs__choice") }} as choice
        cross join recent_sales
        where choice.is_gain_real and recent_sales.baskets_per_revenue > 0
    ),

    targets as (
        select
            metrics.*,
            {{ recs_optional("recs_test_effect", "double") }} as set_effect,
            case
                when metrics.role <> 'fallback' then estimate.revenue_share
            end as estimated_effect,
            coalesce(
                set_effect,
                estimated_effect,
                case metrics.role when 'fallback' then 1e-1 else 2e-2 end
            ) as relative_effect
        from {{ ref("int_recs__test_metrics") }} as metrics
        cross join estimate
    ),

    rehearsals as (
        select
            *,
            coalesce(
                power(covariance, 2) / nullif(prior_variance * metric_variance, 0), 0
            ) as cuped_share,
            2 * power(
                {{ recs_test_critical_z() }} + {{ recs_normal_quantile(var("recs_test_power")) }}, 2
            )
            * metric_variance
            / power(metric_mean, 2) as size_factor
        from {{ ref("int_recs__test_moments") }}
        -- A metric on which a handful of customers happen to agree says nothing of its spread.
        where
            cohort = 'rehearsal'
            and customer_count >= 30
            and metric_mean > 0
            and metric_variance > 1e-9
    ),

    lengths as (
        select
            rehearsals.*,
            size_factor / power(targets.relative_effect, 2) as plain_arm_size,
            plain_arm_size * (1 - cuped_share) as arm_size,
            2 * arm_size <= customer_count as is_enough,
            sqrt(
                size_factor * greatest(1 - cuped_share, 0) / (customer_count / 2)
            ) as detectable_effect
        from rehearsals
        inner join targets on rehearsals.metric = targets.metric
    ),

    -- The shortest length that is enough or, failing that, the longest that history shows.
    chosen as (
        select
            *,
            case
                when is_enough then weeks else ceil(weeks * 2 * arm_size / customer_count)
            end as weeks_needed,
            max(case when weeks = 4 then detectable_effect end) over by_metric as after_4,
            max(case when weeks = 8 then detectable_effect end) over by_metric as after_8,
            max(case when weeks = 12 then detectable_effect end) over by_metric as after_12
        from lengths
        window by_metric as (partition by metric)
        qualify
            row_number() over (
                partition by metric
                order by is_enough desc, case when is_enough then weeks else - weeks end
            )
            = 1
    )

select
    targets.metric,
    targets.position,
    targets.role,
    'customer' as unit,
    'control, treatment' as arms,
    period.has_prices,
    round(chosen.metric_mean, 9) as baseline,
    round(targets.relative_effect, 9) as relative_effect,
    round(targets.relative_effect * chosen.metric_mean, 9) as effect,
    case
        when targets.set_effect is not null
        then 'setting'
        when targets.estimated_effect is not null
        then 'estimate'
        else 'default'
    end as effect_source,
    round(sqrt(chosen.metric_variance), 6) as standard_deviation,
    round(chosen.cuped_share, 9) as variance_reduction,
    cast(ceil(chosen.arm_size) as bigint) as customers_per_arm,
    cast(ceil(chosen.plain_arm_size) as bigint) as customers_per_arm_without_cuped,
    cast(floor(chosen.customer_count / 2) as bigint) as available_per_arm,
    cast(chosen.weeks_needed as bigint) as weeks,
    not chosen.is_enough as is_extrapolated,
    {{ var("recs_test_max_weeks") }} as max_weeks,
    chosen.weeks_needed <= {{ var("recs_test_max_weeks") }} as is_feasible,
    round(chosen.after_4, 9) as detectable_effect_4_weeks,
    round(chosen.after_8, 9) as detectable_effect_8_weeks,
    round(chosen.after_12, 9) as detectable_effect_12_weeks,
    cast({{ var("recs_test_alpha") }} as double) as alpha,
    cast({{ var("recs_test_power") }} as double) as power,
    round(recent_sales.guest_revenue_share, 9) as guest_revenue_share,
    case
        when chosen.metric is not null
        then null
        when period.rehearsal_weeks = 0
        then 'There is less than a week of orders to design from.'
        when recent_sales.guest_revenue_share = 1
        then 'No order has a customer id, and a test is run by customer.'
        when not targets.is_measurable
        then 'No product to measure: set recs_test_products.'
        else 'Too few customers, or too little difference between them, to design from.'
    end as note,
    cast({{ var("recs_test_reach_share") }} as double) as reach_share
from targets
cross join period
cross join recent_sales
left join chosen on targets.metric = chosen.metric
