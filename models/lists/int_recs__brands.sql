-- One row per run and product whose brand is capped there.
select runs.run_key, products.product_key, products.brand_key, runs.brand_cap
from
    (
        select product_key, min(product_key) over (partition by lower(brand)) as brand_key
        from {{ ref("int_recs__products") }}
        where brand is not null
    ) as products
cross join {{ ref("int_recs__runs") }} as runs
where runs.brand_cap is not null and runs.is_ranked
