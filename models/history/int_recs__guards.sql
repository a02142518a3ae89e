-- One row, once this build may be published. Every public table waits for it.
with
    faults as (
        select
            'recs_accept_changes: this build is too unlike the last, and was not published.'
            || chr(10)
            || {{ recs_list_of("alarm", "\n") }}
            || chr(10)
            || 'Check the inputs. If they are right, run once with recs_accept_changes: true.'
            as fault
        from {{ ref("int_recs__alarms") }}
        where not {{ var("recs_accept_changes") }}

        union all

        select
            'recs_import_placement: these inputs give no {{ var("recs_import_placement") }} list.'
        from {{ ref("int_recs__runs") }}
        having
            {{ var("recs_import_placement") != "basket" and not flags.EMPTY }}
            and count(*) filter (where placement = '{{ var("recs_import_placement") }}') = 0
    ),

    refusal as ({{ recs_refuse("faults") }})

select
    build_id,
    (select {{ recs_list_of("alarm", " ") }} from {{ ref("int_recs__alarms") }}) as accepted_changes
from {{ ref("stg_recs__settings") }}
where (select count(*) from refusal) = 0
