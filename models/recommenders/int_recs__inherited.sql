-- One row per window, anchor and product: the list of the anchor's lender, as if it were its own.
{{ config(materialized="view") }}

select
    lenders.window_key,
    lenders.product_key as cue_key,
    lists.product_key,
    lists.score,
    'inherited' as reason
from {{ ref("int_recs__lenders") }} as lenders
inner join
    {{ ref("int_recs__confidence") }} as lists
    on lenders.window_key = lists.window_key
    and lenders.lender_key = lists.cue_key
where lenders.lender_rank = 1
