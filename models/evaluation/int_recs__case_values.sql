-- One row per basket case of the time split: what showing its hidden product earns, whichever model
-- shows it, and how many of a year's order lines the case stands for.
with
    cases as (select * from {{ ref("int_recs__cases") }} where case_set = 'basket'),

    case_products as (select * from {{ ref("int_recs__case_products") }} where case_set = 'basket'),

    targets as (select * from case_products where role = 'target'),

    context as (
        select context.case_key, context.product_key as anchor_key, targets.product_key
        from case_products as context
        inner join targets on context.case_key = targets.case_key
        where context.role = 'context'
    ),

    windows as (select * from {{ ref("int_recs__windows") }} where signal = 'purchase'),

    sales as (
        select *
        from {{ ref("int_recs__sale_values") }}
        where window_key in (select window_key from windows where training_window = 'crediting')
    ),

    substitutes as (
        select distinct anchor_key, product_key
        from {{ ref("int_recs__substitutes") }}
        where
            window_key
            in (select window_key from windows where training_window in ('evaluation', 'crediting'))
    ),

    pairs as (
        select
            context.*,
            anchors.family_key as anchor_family_key,
            products.family_key,
            substitutes.product_key is not null
            or coalesce(anchors.kind_key = products.kind_key, false) as is_substitute
        from context
        left join
            substitutes
            on context.anchor_key = substitutes.anchor_key
            and context.product_key = substitutes.product_key
        left join
            {{ ref("int_recs__kinds") }} as anchors on context.anchor_key = anchors.product_key
        left join
            {{ ref("int_recs__kinds") }} as products on context.product_key = products.product_key
    ),

    -- A pair's own link speaks for it. Without one, that of its kinds does.
    linked as (
        select
            pairs.case_key,
            pairs.is_substitute,
            anchors.sale_value as anchor_value,
            products.sale_value,
            products.earned_value,
            {% for name in ["anchor_count", "product_count", "excess_count", "extra_share"] %}
                coalesce(own.{{ name }}, by_kind.{{ name }}) as {{ name }}{{ "," if not loop.last }}
            {% endfor %}
        from pairs
        left join
            {{ ref("int_recs__credits") }} as own
            on not own.is_by_kind
            and pairs.anchor_key = own.anchor_key
            and pairs.product_key = own.product_key
        left join
            {{ ref("int_recs__credits") }} as by_kind
            on by_kind.is_by_kind
            and pairs.anchor_family_key = by_kind.anchor_key
            and pairs.family_key = by_kind.product_key
        left join sales as anchors on pairs.anchor_key = anchors.product_key
        left join sales as products on pairs.product_key = products.product_key
    ),

    -- A product whose substitute is in the basket is not served there, and earns nothing either.
    credits as (
        select
            case_key,
            max(earned_value * extra_share * {{ recs_cause_chance("linked") }}) as estimated_value
        from linked
        group by case_key
        having not bool_or(is_substitute)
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
            * {{ recs_share("group_size > 1 and set_aside_reason is null") }} as annual_basket_count
        from recent_orders
    )

select
    cases.case_key,
    cases.customer_key,
    coalesce(credits.estimated_value, 0) as estimated_value,
    -- What the hidden product would earn if it were wholly an extra sale.
    sales.earned_value as full_value,
    -- A case hides one of its basket's products, and stands for each of them being hidden in turn.
    cases.group_size * volume.annual_basket_count / count(*) over () as annual_weight,
    volume.annual_basket_count,
    sales.value_unit
from cases
cross join volume
inner join targets on cases.case_key = targets.case_key
left join sales on targets.product_key = sales.product_key
left join credits on cases.case_key = credits.case_key
