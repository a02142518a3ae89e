-- One row: the dates of the live test, and of the stretch of history that it is designed from.
with
    sales as (
        select
            cast(min(ordered_at) as date) as first_date,
            cast(max(ordered_at) as date) as last_date,
            count(unit_price) > 0 as has_line_prices
        from {{ ref("int_recs__order_lines") }}
    ),

    catalogue as (
        select count(catalogue_price) > 0 as has_prices from {{ ref("int_recs__products") }}
    ),

    assignments as (
        select cast(min(assigned_at) as date) as starts_on from {{ ref("int_recs__assignments") }}
    ),

    dates as (
        select
            assignments.starts_on,
            {{ recs_optional("recs_test_ends_on", "date") }} as ends_on,
            sales.last_date,
            sales.has_line_prices or catalogue.has_prices as has_prices,
            -- History stops where the test starts, so the treatment cannot move the design.
            least(sales.last_date + 1, assignments.starts_on) as history_ends_before,
            cast(
                least(
                    greatest({{ var("recs_test_max_weeks") }}, 12),
                    greatest(
                        floor(
                            {{ recs_days_between("sales.first_date", "history_ends_before") }} / 7
                        ),
                        0
                    )
                ) as int
            ) as rehearsal_weeks
        from sales
        cross join catalogue
        cross join assignments
    )

select *, history_ends_before - 7 * rehearsal_weeks as rehearsal_starts_on
from dates
