-- One row per run that serves a placement, anchor and product that may not be shown beside it, as
-- its substitute or by a block.
with
    bars as (
        select runs.run_key, substitutes.anchor_key, substitutes.product_key, false as is_block
        from {{ ref("int_recs__substitutes") }} as substitutes
        inner join {{ ref("int_recs__runs") }} as runs on substitutes.window_key = runs.window_key
        semi join
            {{ ref("int_recs__product_status") }} as known
            on substitutes.window_key = known.window_key
            and substitutes.anchor_key = known.product_key
        where runs.is_without_substitutes and runs.is_ranked

        union all

        select run_key, anchor_key, product_key, true
        from {{ ref("int_recs__run_overrides") }}
        where action = 'block' and anchor_key is not null
    )

select run_key, anchor_key, product_key, bool_or(is_block) as is_block
from bars
group by all
