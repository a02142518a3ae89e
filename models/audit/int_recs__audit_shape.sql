-- One row per check on whole orders, sessions and products, with the number it is out of.
with
    kinds as (
        select
            case
                when signal = 'purchase' and not {{ recs_orders_are_sessions() }}
                then 'order_lines'
                else 'events'
            end as input,
            case when signal = 'purchase' then 'order' else 'session' end as noun,
            set_aside_reason,
            group_size = 1 as is_single,
            count(*) as group_count,
            min({{ recs_shown_id("group_id", "customer_id") }}) as first_id
        from {{ ref("int_recs__groups") }}
        group by all
    ),

    group_checks as (
        select
            kinds.*,
            checks.check_name,
            case
                checks.check_name
                when 'bot'
                then kinds.set_aside_reason = 'bot'
                when 'one-line order'
                then kinds.is_single and kinds.set_aside_reason is null
                else kinds.set_aside_reason = 'oversized'
            end as is_found
        from kinds
        inner join
            (
                values
                    ('order', 'oversized order'),
                    ('order', 'one-line order'),
                    ('session', 'bot'),
                    ('session', 'crawler')
            ) as checks(noun, check_name)
            on kinds.noun = checks.noun
    ),

    product_checks as (
        select
            products.product_id,
            checks.check_name,
            case
                checks.check_name
                when 'inactive product'
                then status.is_inactive
                else not products.is_available
            end as is_found
        from {{ ref("int_recs__products") }} as products
        inner join
            {{ ref("int_recs__product_status") }} as status
            on products.product_key = status.product_key
            and status.is_current
        cross join (values ('inactive product'), ('unavailable product')) as checks(check_name)
    ),

    sales as (
        select
            products.product_id,
            sold.line_count,
            row_number() over (order by sold.line_count desc, products.product_key) as sales_rank,
            count(*) over () as product_count
        from
            (
                select product_key, count(*) as line_count
                from {{ ref("int_recs__order_lines") }}
                group by product_key
            ) as sold
        inner join
            {{ ref("int_recs__products") }} as products on sold.product_key = products.product_key
    )

select
    input,
    check_name,
    noun || 's' as unit,
    sum(case when is_found then group_count end) as row_count,
    sum(group_count) as total_count,
    min(case when is_found then noun || ' ' || first_id end) as example
from group_checks
group by input, check_name, noun
union all
select
    case when {{ recs_orders_are_sessions() }} then 'events' else 'order_lines' end,
    'sales concentration',
    'rows',
    sum(case when 10 * (sales_rank - 1) < product_count then line_count end),
    sum(line_count),
    min(case when sales_rank = 1 then 'product ' || product_id || ' sells most' end)
from sales
having count(*) > 0
union all
select
    'products',
    check_name,
    'products',
    count(case when is_found then 1 end),
    count(*),
    min(case when is_found then 'product ' || product_id end)
from product_checks
group by check_name
union all
select
    'products',
    'setting matches nothing',
    'entries',
    count(*),
    count(*),
    {{ recs_list_of("entry") }}
from {{ ref("int_recs__unmatched_settings") }}
having count(*) > 0
