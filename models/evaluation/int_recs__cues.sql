-- One row per case and cue: everything about the case that a model may look up.
with
    cases as (select * from {{ ref("int_recs__cases") }}),

    context as (select * from {{ ref("int_recs__case_products") }} where role = 'context')

select case_set, case_key, cast(product_key as bigint) as cue_key
from context

union

select context.case_set, context.case_key, {{ recs_category_cue("products.category") }} as cue_key
from context
inner join {{ ref("int_recs__products") }} as products on context.product_key = products.product_key
where products.category is not null

union

select case_set, case_key, customer_key as cue_key
from cases

union

select case_set, case_key, {{ recs_shop_cue() }} as cue_key
from cases
