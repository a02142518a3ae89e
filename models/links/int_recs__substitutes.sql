-- One row per window, product and other product that does the same job, where subcategories cannot
-- say. With equal kinds it is the one rule that links, lists and credit all follow.
with
    windows as (
        select *
        from {{ ref("int_recs__windows") }}
        where has_lists or training_window = 'crediting'
    ),

    raised as (select * from {{ ref("int_recs__raised_pairs") }}),

    -- Viewed together far more strongly than bought together: shoppers are choosing between them.
    bought_pairs as (
        select
            bought.window_key,
            bought.low_key,
            bought.high_key,
            coalesce(browsed.affinity > 3 * bought.affinity, false) as is_compared
        from raised as bought
        inner join windows on bought.window_key = windows.window_key
        left join
            raised as browsed
            on windows.view_window_key = browsed.window_key
            and bought.low_key = browsed.low_key
            and bought.high_key = browsed.high_key
    ),

    -- Comparing only these keeps the work in step with the catalogue, and not its square.
    suspects as (
        select *
        from bought_pairs
        union all
        select windows.window_key, names.low_key, names.high_key, false
        from {{ ref("int_recs__name_pairs") }} as names
        cross join windows
        where not names.has_subcategories
    ),

    -- With each window's own prices, so that held-out orders do not reach evaluation.
    traits as (
        select
            prices.window_key,
            prices.unit_price,
            case when kinds.ends_name then kinds.kind_key end as plain_kind_key,
            traits.*
        from {{ ref("int_recs__product_traits") }} as traits
        inner join
            {{ ref("int_recs__prices") }} as prices on traits.product_key = prices.product_key
        left join {{ ref("int_recs__kinds") }} as kinds on traits.product_key = kinds.product_key
    ),

    pairs as (
        select distinct suspects.window_key, suspects.low_key, suspects.high_key
        from suspects
        left join
            traits as lows
            on suspects.window_key = lows.window_key
            and suspects.low_key = lows.product_key
        left join
            traits as highs
            on suspects.window_key = highs.window_key
            and suspects.high_key = highs.product_key
        where
            (lows.subcategory is null or highs.subcategory is null)
            and coalesce(lows.category = highs.category, true)
            and (
                suspects.is_compared
                -- A red leather collar and a red leather lead say plainly that they are two things.
                or (
                    coalesce(lows.plain_kind_key = highs.plain_kind_key, true)
                    and {{ recs_is_namesake("lows", "highs") }}
                )
            )
    )

select
    pairs.window_key,
    case when sides.is_forward then pairs.low_key else pairs.high_key end as anchor_key,
    case when sides.is_forward then pairs.high_key else pairs.low_key end as product_key
from pairs
cross join (values (true), (false)) as sides(is_forward)
