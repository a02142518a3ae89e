-- One row per id that is only a second line for another product. Some trackers send both a product
-- and its variant, such as RUG and RUG-BLUE, and the two then never sell apart.
with
    sold as (
        select
            tidy_id,
            input,
            min(lower(product_name)) as product_name,
            sum(row_count) as row_count,
            bit_xor(orders_key) as orders_key
        from {{ ref("int_recs__product_mentions") }}
        where is_sale and tidy_id is not null
        group by tidy_id, input
    ),

    labels as (
        select *, 'id ' || lower(tidy_id) as label
        from sold
        union all
        select *, 'name ' || product_name
        from sold
    ),

    -- All of a product's variants together are in its orders, once each.
    variants as (
        select
            *,
            sum(row_count) over family as family_count,
            bit_xor(orders_key) over family as family_key
        from
            (
                select *, regexp_extract(label, '^(.+?) *[-_/:(][^-_/:(]+$', 1) as stem from labels
            ) as stems
        where stem != ''
        window family as (partition by input, stem)
    )

select variants.tidy_id, min(parents.tidy_id) as parent_id
from variants
inner join
    labels as parents
    on variants.input = parents.input
    and variants.stem = parents.label
    and variants.family_count = parents.row_count
    and variants.family_key = parents.orders_key
where parents.row_count >= 5
group by variants.tidy_id
