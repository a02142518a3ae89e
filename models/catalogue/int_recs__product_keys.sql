-- One row per product id as an input spells it: its product key, or why it has none.
select
    ids.given_id,
    candidates.product_key,
    candidates.product_id,
    candidates.product_name,
    coalesce(candidates.is_included, false) as is_included,
    case
        when candidates.product_id is null then 'unknown product' else candidates.set_aside_reason
    end as set_aside_reason
from {{ ref("int_recs__product_ids") }} as ids
left join
    {{ ref("int_recs__product_candidates") }} as candidates
    on ids.product_id = candidates.product_id
