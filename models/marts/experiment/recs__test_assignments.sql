-- One row per known customer: the arm to put them in. It depends on the salt and the id alone, so
-- a storefront can work out the same arm for a newcomer.
with
    customers as (
        select distinct customer_id
        from {{ ref("int_recs__order_lines") }}
        where customer_id is not null
    )

select
    customer_id,
    case
        {{ recs_stable_hash(recs_literal(var("recs_test_salt") ~ "|") ~ " || customer_id") }} % 2
        when 0
        then 'control'
        else 'treatment'
    end as variant
from customers
