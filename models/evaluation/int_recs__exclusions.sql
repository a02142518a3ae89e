-- One row per case, kind of model and product that it may not show: the context, and for a model
-- that skips what the customer owns, that too.
with
    context as (
        select case_key, product_key
        from {{ ref("int_recs__case_products") }}
        where role = 'context'
    )

select case_key, product_key, false as skips_owned
from context
union
select case_key, product_key, true as skips_owned
from context
union
select case_key, product_key, true as skips_owned
from {{ ref("int_recs__owned") }}
