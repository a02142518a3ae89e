-- One row per product of the fixed set whose attach rate the live test measures, and its share of
-- the slots that evidence fills in the imported list.
{% set slot_share, order_share, product_count = 0.5, 1, 200 %}

with
    entries as ({{ recs_named_test_products() }}),

    products as (select * from {{ ref("int_recs__products") }}),

    period as (select * from {{ ref("int_recs__test_period") }}),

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

    -- Only the sales and the lists from before the test choose the default set, so it holds still
    -- while the test runs.
    earlier_lines as (
        select
            lines.*,
            lines.ordered_at >= period.rehearsal_starts_on as is_recent,
            floor(
                {{ recs_days_between("lines.ordered_at", "period.history_ends_before") }} / 91
            ) as quarter
        from {{ ref("int_recs__order_lines") }} as lines
        cross join period
        where lines.ordered_at < period.history_ends_before
    ),

    quarters as (
        select product_key, quarter, count(*) as line_count
        from earlier_lines
        where quarter < 4
        group by product_key, quarter
    ),

    -- What sells in one season would be gone before the test ends. A steady product has, in every
    -- quarter, at least half of its usual share of the shop's lines.
    steady as (
        select product_key
        from
            (
                select
                    *,
                    sum(line_count) over (partition by quarter) as quarter_line_count,
                    sum(line_count) over (partition by product_key)
                    / sum(line_count) over () as usual_share
                from quarters
            ) as shares
        where 2 * line_count >= usual_share * quarter_line_count
        group by product_key
        having count(*) = (select count(distinct quarter) from quarters)
    ),

    earlier_sales as (
        select
            product_key,
            count(*) as line_count,
            (min(unit_price) + max(unit_price)) / 2 as unit_price
        from earlier_lines
        where is_recent
        group by product_key
    ),

    last_build as (
        select builds.shop_id, max(builds.published_at) as published_at
        from {{ ref("int_recs__next_builds") }} as builds
        semi join {{ ref("int_recs__shop") }} as shop on builds.shop_id = shop.shop_id
        cross join period
        where coalesce(builds.data_through <= period.starts_on, true)
        group by builds.shop_id
    ),

    -- A slot is shown about as often as its anchor sells.
    showings as (
        select
            shown.product_key,
            sum(earlier_sales.line_count) / sum(sum(earlier_sales.line_count)) over () as slot_share
        from {{ ref("int_recs__next_slots") }} as slots
        semi join last_build on {{ recs_is_slot_of("slots", "last_build") }}
        inner join products as anchors on slots.anchor_id = anchors.product_id
        inner join earlier_sales on anchors.product_key = earlier_sales.product_key
        inner join products as shown on slots.product_id = shown.product_id
        where
            slots.placement = '{{ var("recs_import_placement") }}'
            and not {{ recs_is_filler("slots.reason") }}
        group by shown.product_key
    ),

    candidates as (
        select
            earlier_sales.*,
            showings.slot_share,
            line_count
            / (select count(distinct order_id) from earlier_lines where is_recent) as order_share,
            steady.product_key is null as is_seasonal,
            row_number() over (order by line_count desc, earlier_sales.product_key)
            <= {{ var("recs_bestseller_count") }} as is_bestseller,
            percent_rank() over (order by unit_price nulls last) > 0.5 as is_dear
        from earlier_sales
        left join steady on earlier_sales.product_key = steady.product_key
        left join showings on earlier_sales.product_key = showings.product_key
    ),

    -- The list can move most what it shows most for how well it sells. With too many products,
    -- nearly every order would hold one anyway.
    promoted as (
        select product_key
        from candidates
        where slot_share > 0 and not is_seasonal
        window
            earlier as (
                order by round(slot_share / order_share, 12) desc, product_key
                rows between unbounded preceding and 1 preceding
            )
        qualify
            count(*) over earlier < {{ product_count }}
            and round(coalesce(sum(slot_share) over earlier, 0), 9) < {{ slot_share }}
            and round(coalesce(sum(order_share) over earlier, 0), 9) < {{ order_share }}
    ),

    -- With no lists from before the test: cheap products that sell, and are not in most baskets.
    add_ons as (
        select product_key
        from candidates
        where (select count(*) from promoted) = 0
        qualify
            row_number() over (
                order by is_seasonal, is_bestseller, is_dear, line_count desc, product_key
            )
            <= least(20, ceil(count(*) over () / 4))
    ),

    chosen as (
        select product_key
        from named
        union
        select product_key
        from
            (
                select *
                from promoted
                union all
                select *
                from add_ons
            ) as defaults
        where (select count(*) from entries) = 0
    )

select chosen.product_key, showings.slot_share
from chosen
left join showings on chosen.product_key = showings.product_key
