-- One row per input and check: how many rows it found, what was done with them, and an example.
{{ config(tags=["recs_lists"]) }}

with
    checks as (select * from {{ ref("int_recs__audit_checks") }}),

    inputs as (
        {% for input in recs_input_names() %}
            select '{{ input }}' as input, count(*) as row_count
            from
                {{
                    ref(
                        "int_recs__override_rows"
                        if input == "overrides"
                        else "stg_recs__" ~ input
                    )
                }}
                {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    row_findings as (
        select input, 'rows read' as check_name, row_count, cast(null as string) as example
        from inputs
        union all
        select inputs.input, checks.check_name, 0, null
        from inputs
        inner join checks on inputs.input = checks.always_for
        union all
        select *
        from {{ ref("int_recs__audit_set_aside") }}
        union all
        select *
        from {{ ref("int_recs__audit_repeats") }}
        union all
        select *
        from {{ ref("int_recs__audit_values") }}
    ),

    findings as (
        select
            row_findings.input,
            row_findings.check_name,
            'rows' as unit,
            sum(row_findings.row_count) as row_count,
            min(inputs.row_count) as total_count,
            min(row_findings.example) as example
        from row_findings
        inner join inputs on row_findings.input = inputs.input
        where inputs.row_count > 0
        group by row_findings.input, row_findings.check_name
        union all
        select *
        from {{ ref("int_recs__audit_shape") }}
    )

select
    findings.input,
    findings.check_name as {{ adapter.quote("check") }},
    -- The checks that are not listed are those for a missing required value, such as 'no order_id'.
    coalesce(checks.position, 2) as position,
    cast(coalesce(findings.row_count, 0) as bigint) as row_count,
    findings.unit,
    cast(coalesce(findings.row_count, 0) as double) / findings.total_count as row_share,
    coalesce(checks.is_left_out, true) as is_left_out,
    coalesce(
        checks.action, 'Left out: this value is required, and is missing or unreadable.'
    ) as action,
    findings.example,
    shares.row_share as input_row_share,
    shares.sales_share
from findings
left join
    {{ ref("int_recs__audit_shares") }} as shares
    on findings.input = shares.input
    and findings.check_name = shares.check_name
left join checks on findings.check_name = checks.check_name
