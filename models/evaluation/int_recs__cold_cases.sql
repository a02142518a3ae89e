-- One row per cold-start case: its context product's history, and whether it has a lender.
select
    cases.case_key,
    cases.protocol,
    coalesce(counts.group_count, 0) as history_count,
    lenders.lender_key is not null as has_lender
from {{ ref("int_recs__cases") }} as cases
inner join
    {{ ref("int_recs__case_products") }} as context
    on cases.case_key = context.case_key
    and context.role = 'context'
left join
    {{ ref("int_recs__product_counts") }} as counts
    on cases.window_key = counts.window_key
    and context.product_key = counts.product_key
left join
    {{ ref("int_recs__lenders") }} as lenders
    on cases.window_key = lenders.window_key
    and context.product_key = lenders.product_key
    and lenders.lender_rank = 1
where cases.case_set = 'cold'
