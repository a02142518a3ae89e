{#- Step 2. A request's best products, within the caps. -#}
{% macro recs_ranked(totals) %}
    with
        ranked as (
            select *, {{ recs.recs_rank("run_key, request_key", step="step") }} as place
            from ({{ recs.recs_varied(totals, "request_key", "step") }}) as varied
        )

    select ranked.*
    from ranked
    left join {{ ref("recs", "int_recs__runs") }} as runs on ranked.run_key = runs.run_key
    where ranked.place <= runs.list_length
{% endmacro %}
