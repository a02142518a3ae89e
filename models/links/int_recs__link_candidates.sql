-- One row per purchase window and pair of products, lower key first, that could be a link: bought
-- together well above chance, and not substitutes.
select pairs.*
from {{ ref("int_recs__raised_pairs") }} as pairs
left join {{ ref("int_recs__kinds") }} as lows on pairs.low_key = lows.product_key
left join {{ ref("int_recs__kinds") }} as highs on pairs.high_key = highs.product_key
anti join
    {{ ref("int_recs__substitutes") }} as substitutes
    on pairs.window_key = substitutes.window_key
    and pairs.low_key = substitutes.anchor_key
    and pairs.high_key = substitutes.product_key
where pairs.signal = 'purchase' and coalesce(lows.kind_key != highs.kind_key, true)
