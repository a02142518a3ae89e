-- One row per metric of the live test: its role, and which customer total it divides by which.
select
    metrics.*,
    metrics.numerator <> 'attached'
    or exists (select 1 from {{ ref("int_recs__test_products") }}) as is_measurable
from
    (
        values
            (1, 'revenue_per_customer', 'primary', 'revenue', 'customers'),
            (2, 'revenue_per_order', 'guard', 'revenue', 'orders'),
            (3, 'orders_per_customer', 'guard', 'orders', 'customers'),
            (4, 'attach_rate', 'fallback', 'attached', 'orders')
    ) as metrics(position, metric, role, numerator, denominator)
