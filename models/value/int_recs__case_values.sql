-- One row per basket case of the time split: what showing its hidden product earns, whichever model
-- shows it, and how many of a year's order lines the case stands for.
with
    cases as (select * from {{ ref("int_recs__cases") }} where case_set = 'basket'),

    case_products as (select * from {{ ref("int_recs__case_products") }} where case_set = 'basket'),

    targets as (select * from case_products where role = 'target'),

    crediting as (select * from {{ ref("int_recs__windows") }} where training_window = 'crediting'),

    prices as (
        select *
        from {{ ref("int_recs__prices") }}
        where window_key in (select window_key from crediting)
    ),

    credits as (
        select
            targets.case_key,
            max(links.sale_value * links.excess_share * links.anchor_cause_share) as estimated_value
        from targets
        inner join case_products as context on targets.case_key = context.case_key
        inner join
            {{ ref("int_recs__links") }} as links
            on context.product_key = links.anchor_key
            and targets.product_key = links.product_key
        where context.role = 'context' and links.window_key in (select window_key from crediting)
        group by all
    ),

    recent_orders as (
        select
            orders.group_size,
            orders.set_aside_reason,
            least(
                {{ recs_days_between("periods.first_date", "periods.last_date") }} + 1, 365
            ) as day_count
        from {{ ref("int_recs__groups") }} as orders
        inner join {{ ref("int_recs__periods") }} as periods on orders.signal = periods.signal
        where
            orders.signal = 'purchase'
            and {{ recs_days_between("orders.ended_at", "periods.last_date") }} < 365
    ),

    -- Only orders like the cases count: one-line orders have nothing to hide.
    volume as (
        select
            coalesce(
                {{ recs_optional("recs_annual_orders", "double") }}, count(*) * 365 / max(day_count)
            )
            * {{ recs_share("group_size > 1 and set_aside_reason is null") }}
            as annual_basket_count,
            case
                when (select count(unit_price) from prices) > 0 then 'revenue' else 'units'
            end as value_unit
        from recent_orders
    )

select
    cases.case_key,
    cases.customer_key,
    coalesce(credits.estimated_value, 0) as estimated_value,
    -- What the hidden product would earn if it were wholly an extra sale.
    case when volume.value_unit = 'units' then 1 else prices.unit_price end as full_value,
    -- A case hides one of its basket's products, and stands for each of them being hidden in turn.
    cases.group_size * volume.annual_basket_count / count(*) over () as annual_weight,
    volume.annual_basket_count,
    volume.value_unit
from cases
cross join volume
inner join targets on cases.case_key = targets.case_key
left join prices on targets.product_key = prices.product_key
left join credits on cases.case_key = credits.case_key
