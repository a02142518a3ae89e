-- One row per input and kind of missing, unreadable or unfamiliar value in the rows that are kept.
with
    gaps as (
        select
            'order_lines' as input,
            customer_id is null as lacks_customer,
            quantity is null as lacks_quantity,
            unit_price is null as lacks_price,
            is_split,
            has_shared_customer,
            unknown_status,
            unreadable_column,
            count(*) as row_count,
            min(order_id) as first_id,
            min(unreadable_value) as unreadable_value
        from {{ ref("int_recs__judged_lines") }}
        where set_aside_reason is null
        group by all
        union all
        select
            'events',
            user_id is null,
            false,
            false,
            false,
            false,
            null,
            unreadable_column,
            count(*),
            min({{ recs_shown_id("session_id", "user_id") }}),
            min(unreadable_value)
        from {{ ref("int_recs__judged_events") }}
        where set_aside_reason is null
        group by all
        union all
        select
            'products',
            false,
            false,
            unit_price is null,
            false,
            false,
            null,
            unreadable_column,
            count(*),
            min(product_id),
            min(unreadable_value)
        from {{ ref("stg_recs__products") }}
        where set_aside_reason is null
        group by all
    ),

    labelled_gaps as (
        select
            *,
            case
                input when 'order_lines' then 'order ' when 'events' then 'session ' else 'product '
            end
            || first_id as example
        from gaps
    ),

    mentions as (
        select
            mentions.input,
            mentions.tidy_id,
            mentions.row_count,
            ids.variant_id,
            products.product_id,
            products.is_in_catalogue
        from {{ ref("int_recs__product_mentions") }} as mentions
        inner join {{ ref("int_recs__product_ids") }} as ids on mentions.given_id = ids.given_id
        inner join
            {{ ref("int_recs__products") }} as products on ids.product_id = products.product_id
        where mentions.input in ('order_lines', 'events') and not mentions.is_free
    )

{% for check, condition in {
        "guest": "lacks_customer",
        "missing quantity": "lacks_quantity",
        "missing unit_price": "lacks_price",
        "order id used again": "is_split",
        "shared customer id": "has_shared_customer",
    }.items() %}
    select input, '{{ check }}' as check_name, sum(row_count) as row_count, min(example) as example
    from labelled_gaps
    where {{ condition }}
    group by input
    union all
{% endfor %}
select input, 'unknown status', sum(row_count), left({{ recs_list_of("unknown_status") }}, 200)
from gaps
where unknown_status is not null
group by input
union all
select input, 'unreadable value', sum(row_count), min(unreadable_column || ' ' || unreadable_value)
from gaps
where unreadable_column is not null
group by input
union all
select input, 'product not in catalogue', sum(row_count), min('product ' || product_id)
from mentions
where not is_in_catalogue and exists (select 1 from {{ ref("int_recs__catalogue") }})
group by input
union all
select input, 'id in another spelling', sum(row_count), min(tidy_id || ' as ' || variant_id)
from mentions
where tidy_id <> variant_id
group by input
union all
select input, 'variant', sum(row_count), min(variant_id || ' as ' || product_id)
from mentions
where variant_id <> product_id
group by input
