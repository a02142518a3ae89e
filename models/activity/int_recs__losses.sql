-- No rows. It stops the run when most sales, or most views of a product, are lost to a fault. What
-- is known to be neither, such as a fee or another page, does not count.
with
    candidates as (
        select *
        from {{ ref("int_recs__outcomes") }}
        where
            event_type in ('purchase', 'view')
            and coalesce(
                set_aside_reason like 'no %' or set_aside_reason in ('zero price', 'stray date'),
                true
            )
    ),

    faults as (
        select
            'recs_'
            || input
            || ': '
            || sum(row_count) filter (where set_aside_reason is not null)
            || ' of '
            || sum(row_count)
            || ' '
            || event_type
            || ' rows would be left out, most as "'
            || max_by(set_aside_reason, row_count) filter (where set_aside_reason is not null)
            || '", and the rest would not be a fair picture. Fill that column, name another in recs_columns, or take those rows out.'
            as fault
        from candidates
        group by input, event_type
        having 2 * sum(row_count) filter (where set_aside_reason is not null) > sum(row_count)
    )

    {{ recs_refuse("faults") }}
