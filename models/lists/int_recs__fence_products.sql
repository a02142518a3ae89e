-- One row per fence and product that it names. It stops the run on one that allows nothing.
with
    members as (
        select distinct overrides.fence_key, matches.product_key
        from {{ ref("int_recs__overrides") }} as overrides
        inner join
            {{ ref("int_recs__rule_products") }} as matches on overrides.rule_key = matches.rule_key
        where overrides.fence_key is not null and not matches.is_anchor
    ),

    faults as (
        select
            'recs_overrides: the row "'
            || given.label
            || '" matches no product, so its lists would be empty. Mend it, or give it an end date.'
            as fault
        from {{ ref("int_recs__overrides") }} as overrides
        inner join
            {{ ref("int_recs__override_rows") }} as given on overrides.rule_key = given.rule_key
        anti join members on overrides.fence_key = members.fence_key
        where overrides.action = 'only'
    )

select *
from members
union all
select null, length(fault)
from ({{ recs_refuse("faults") }}) as refusal
