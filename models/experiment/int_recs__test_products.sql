-- One row per product of the fixed set whose attach rate the live test measures.
with
    entries as ({{ recs_named_test_products() }}),

    products as (select * from {{ ref("int_recs__products") }}),

    aliases as (
        select products.product_key, ids.variant_id as alias
        from {{ ref("int_recs__product_ids") }} as ids
        inner join products on ids.product_id = products.product_id
        union
        select product_key, product_name
        from products
    ),

    named as (
        select
            coalesce(
                aliases.product_key,
                {{
                    recs_fail(
                        "'recs_test_products: no product has the id or name ' || entries.entry"
                    )
                }}
            ) as product_key
        from entries
        left join aliases on lower(trim(entries.entry)) = lower(aliases.alias)
    ),

    -- Only sales from before the test choose the default set, so it holds still while the test
    -- runs.
    earlier_sales as (
        select
            lines.product_key,
            count(*) as line_count,
            (min(lines.unit_price) + max(lines.unit_price)) / 2 as unit_price
        from {{ ref("int_recs__order_lines") }} as lines
        cross join {{ ref("int_recs__test_period") }} as period
        where
            lines.ordered_at >= period.rehearsal_starts_on
            and lines.ordered_at < period.history_ends_before
            and not exists (select 1 from entries)
        group by lines.product_key
    ),

    candidates as (
        select
            *,
            row_number() over (order by line_count desc, product_key)
            <= {{ var("recs_bestseller_count") }} as is_bestseller,
            percent_rank() over (order by unit_price nulls last) > 0.5 as is_dear
        from earlier_sales
    ),

    -- What a basket list can add: cheap products that sell, yet are not in most baskets already.
    add_ons as (
        select product_key
        from candidates
        qualify
            row_number() over (order by is_bestseller, is_dear, line_count desc, product_key)
            <= least(20, ceil(count(*) over () / 4))
    )

select product_key
from named
union
select product_key
from add_ons
