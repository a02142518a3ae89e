-- One row per input that has rows: what was read, how it was understood, and what was left out.
{{ config(tags=["recs_lists"]) }}

with
    counts as (
        select
            input,
            max(
                case when {{ adapter.quote("check") }} = 'rows read' then row_count end
            ) as row_count,
            sum(
                case when is_left_out and unit = 'rows' then row_count else 0 end
            ) as left_out_count,
            {{ recs_exact_sum("input_row_share") }} as unused_share,
            {{ recs_exact_sum("sales_share") }} as unused_sales_share
        from {{ ref("recs__data_quality") }}
        group by input
    ),

    sales as (
        select
            input,
            round(
                {{ recs_exact_sum("case when set_aside_reason is null then sales end") }}, 2
            ) as sales,
            round(
                {{ recs_exact_sum("case when set_aside_reason is null then 0 else sales end") }}
                / {{ recs_exact_sum("sales") }},
                6
            ) as left_out_sales_share
        from {{ ref("int_recs__outcomes") }}
        group by input
    ),

    readings as (
        {% if target.type == "duckdb" %}select * from {{ ref("stg_recs__inputs") }}
        {% else %}select '' as input, 0 as file_count, '' as format, '' as notes
        {% endif %}
    )

select
    counts.input,
    coalesce(readings.file_count, 0) as file_count,
    readings.format,
    readings.notes,
    counts.row_count,
    counts.left_out_count / counts.row_count as left_out_share,
    sales.sales,
    sales.left_out_sales_share,
    1 - coalesce(counts.unused_share, left_out_share) as used_share,
    1 - counts.unused_sales_share as used_sales_share
from counts
left join readings on counts.input = readings.input
left join sales on counts.input = sales.input
where counts.row_count > 0
