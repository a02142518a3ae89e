-- One row per placement that the shop's data supports: what it draws on, and its rules.
with
    placements as (
        select *
        from
            (
                values
                    (1, 'basket', 'purchase', 'complements', {{ var("recs_list_length") }}),
                    (2, 'email', 'purchase', 'complements', {{ var("recs_list_length") }}),
                    (3, 'bought_together', 'purchase', 'purchases', {{ var("recs_list_length") }}),
                    (4, 'product_page', 'view', 'views', {{ var("recs_product_page_length") }}),
                    (5, 'reorder', 'purchase', 'due', {{ var("recs_list_length") }})
            ) as placements(placement_key, placement, signal, source, list_length)
    )

select
    placements.*,
    windows.window_key,
    placements.source = 'complements' as is_without_substitutes,
    -- A reminder to buy again is no place for a product that the customer never bought.
    placements.source != 'due' as is_filled,
    placements.placement not in ('email', 'reorder') as is_per_product
from placements
inner join
    {{ ref("int_recs__windows") }} as windows
    on placements.signal = windows.signal
    and windows.training_window = 'published'
