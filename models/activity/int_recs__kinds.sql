-- One row per product: its kind. Products of one kind do the same job. Links between kinds are
-- counted by family_key, which lets a category stand in where the kind is unknown.
with
    labelled as (
        select
            products.product_key,
            products.category,
            coalesce(name_kinds.ends_name, false) as ends_name,
            coalesce(products.subcategory, name_kinds.kind) as known_kind,
            case
                when products.subcategory is not null
                then 'subcategory'
                when name_kinds.kind is not null
                then 'name'
                when products.category is not null
                then 'category'
                else 'product'
            end as kind_source,
            -- A subcategory's label is unique only within its category.
            case when kind_source != 'name' then products.category end as kind_category,
            case
                when kind_source = 'product'
                then products.product_id
                else coalesce(known_kind, products.category)
            end as kind_name
        from {{ ref("int_recs__products") }} as products
        left join
            {{ ref("int_recs__name_kinds") }} as name_kinds
            on products.product_key = name_kinds.product_key
    )

select
    product_key,
    kind_source,
    kind_category,
    kind_name,
    ends_name,
    min(product_key) over (partition by kind_source, kind_category, kind_name) as family_key,
    case when known_kind is not null then family_key end as kind_key
from labelled
