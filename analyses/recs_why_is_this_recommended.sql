-- One row per slot of one product's lists, with the evidence behind it. It takes the anchor with
-- the strongest basket slot; put your own id in `chosen`.
with
    chosen as (
        select anchor_id
        from {{ ref("recs__recommendations") }}
        order by reason = 'complement' desc, score desc, anchor_id
        limit 1
    )

select
    lists.anchor_name,
    lists.placement,
    lists.position,
    lists.product_name,
    lists.reason,
    rules.pair_count,
    rules.confidence,
    rules.adjusted_lift,
    rules.excess_share
from {{ ref("recs__recommendations") }} as lists
inner join chosen on lists.anchor_id = chosen.anchor_id
left join
    {{ ref("recs__rules") }} as rules
    on lists.anchor_id = rules.anchor_id
    and lists.product_id = rules.product_id
    and rules.signal = case when lists.placement = 'product_page' then 'view' else 'purchase' end
order by lists.placement, lists.position
