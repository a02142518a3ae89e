-- One row per product id as an input spells it: the variant it means, and the product that counts.
with
    mentions as (select * from {{ ref("int_recs__product_mentions") }} where tidy_id is not null),

    spellings as (
        select
            tidy_id,
            bool_or(input in ('products', 'handles')) as is_listed,
            bool_or(input = 'parents') as is_parent,
            sum(row_count) as row_count
        from mentions
        group by tidy_id
    ),

    -- Ids that differ only in case are one, unless the catalogue lists them apart.
    variants as (
        select
            tidy_id,
            case
                when is_listed
                then tidy_id
                else
                    first_value(tidy_id) over (
                        partition by lower(tidy_id)
                        order by is_listed desc, is_parent desc, row_count desc, tidy_id
                    )
            end as variant_id
        from spellings
    ),

    ids as (
        select distinct mentions.given_id, variants.variant_id
        from mentions
        inner join variants on mentions.tidy_id = variants.tidy_id
    ),

    links as (
        select children.variant_id, parents.variant_id as parent_id
        from {{ ref("stg_recs__products") }} as catalogue
        inner join ids as children on catalogue.product_id = children.given_id
        inner join ids as parents on catalogue.parent_id = parents.given_id
        where catalogue.set_aside_reason is null
        union all
        select children.variant_id, parents.variant_id
        from {{ ref("int_recs__echoes") }} as echoes
        inner join variants as children on echoes.tidy_id = children.tidy_id
        inner join variants as parents on echoes.parent_id = parents.tidy_id
    ),

    parents as (
        select variant_id, min(parent_id) as parent_id
        from links
        where variant_id <> parent_id
        group by variant_id
    )

select
    ids.given_id,
    ids.variant_id,
    coalesce(grandparents.parent_id, parents.parent_id, ids.variant_id) as product_id
from ids
left join parents on ids.variant_id = parents.variant_id
-- A size of a colour of a style.
left join parents as grandparents on parents.parent_id = grandparents.variant_id
