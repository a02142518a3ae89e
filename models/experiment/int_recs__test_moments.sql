-- One row per cohort, length in weeks and metric: its mean, and its variance per customer by the
-- delta method. The cohorts are the 'rehearsal' at each length, and the live test's 'control',
-- 'treatment' and 'both', whose length is given as 0.
{% set sums = "y d x c yy yd dd xx xc cc yx yc dx dc".split() %}

with
    customers as (
        select 'rehearsal' as cohort, *
        from {{ ref("int_recs__rehearsal_customers") }}
        union all
        select
            variant,
            0,
            0,
            revenue,
            order_count,
            attached_count,
            prior_revenue,
            prior_order_count,
            prior_attached_count
        from {{ ref("int_recs__test_customers") }}
    ),

    -- Every metric is sum(y) / sum(d), and its covariate is the same ratio earlier: sum(x) /
    -- sum(c).
    terms as (
        select
            customers.cohort,
            customers.first_week,
            customers.last_week,
            metrics.metric,
            1e0 * case
                metrics.numerator
                when 'revenue'
                then customers.revenue
                when 'orders'
                then customers.order_count
                else customers.attached_count
            end as y,
            1e0 * case metrics.denominator when 'orders' then customers.order_count else 1 end as d,
            1e0 * case
                metrics.numerator
                when 'revenue'
                then customers.prior_revenue
                when 'orders'
                then customers.prior_order_count
                else customers.prior_attached_count
            end as x,
            1e0 * case
                metrics.denominator when 'orders' then customers.prior_order_count else 1
            end as c
        from customers
        cross join {{ ref("int_recs__test_metrics") }} as metrics
        where metrics.is_measurable and customers.first_week <= customers.last_week
    ),

    -- Plain sums add, so customers are read once however many lengths and cohorts they fall in.
    partial_sums as (
        select
            cohort,
            first_week,
            last_week,
            metric,
            {% for name in sums %}
                {{ recs_exact_sum("terms." ~ name | join(" * terms."), 30) }} as {{ name }},
            {% endfor %}
            count(*) as n
        from terms
        group by cohort, first_week, last_week, metric
    ),

    memberships as (
        select
            cohort as counted_in,
            {{ recs_unnest(recs_sequence("first_week", "last_week")) }} as weeks,
            *
        from partial_sums
        union all
        select 'both', 0, *
        from partial_sums
        where cohort <> 'rehearsal'
    ),

    sums as (
        select
            counted_in as cohort,
            weeks,
            metric,
            {% for name in sums %} {{ recs_exact_sum(name, 30) }} as {{ name }}, {% endfor %}
            sum(n) as n
        from memberships
        group by counted_in, weeks, metric
    ),

    ratios as (
        select
            *, y / nullif(d, 0) as r, x / nullif(c, 0) as q, 1e0 * n * n / nullif(n - 1, 0) as scale
        from sums
    )

select
    cohort,
    weeks,
    metric,
    cast(n as bigint) as customer_count,
    r as metric_mean,
    q as prior_mean,
    scale * (yy - 2 * r * yd + r * r * dd) / nullif(d * d, 0) as metric_variance,
    -- With no earlier orders there is nothing to adjust by.
    coalesce(scale * (xx - 2 * q * xc + q * q * cc) / nullif(c * c, 0), 0) as prior_variance,
    coalesce(scale * (yx - q * yc - r * dx + r * q * dc) / nullif(d * c, 0), 0) as covariance
from ratios
