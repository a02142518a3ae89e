{#- The products that each request rules out one by one: its own, and what its anchors bar. -#}
{% macro recs_barred(requests) -%}
    (
        select run_key, request_key, cast(cue_key as int) as product_key
        from {{ requests }}
        where role != 'customer'
        union all
        select requests.run_key, requests.request_key, bars.product_key
        from {{ requests }} as requests
        inner join
            {{ ref("recs", "int_recs__bars") }} as bars
            on requests.run_key = bars.run_key
            and requests.cue_key = bars.anchor_key
        where requests.role in ('anchor', 'just_bought')
    )
{%- endmacro %}

{#- `rows` less what their request rules out wholesale: its anchors' kinds, and what they fence out. -#}
{% macro recs_allowed(rows, requests) -%}
    select candidates.*
    from
        {{ recs.recs_within_fences(rows, recs.recs_request_fences(requests), "request_key") }}
        as candidates
    anti join
        (
            select requests.run_key, requests.request_key, anchors.kind_key
            from {{ requests }} as requests
            inner join
                {{ ref("recs", "int_recs__anchors") }} as anchors
                on requests.run_key = anchors.run_key
                and requests.cue_key = anchors.anchor_key
            where requests.role in ('anchor', 'just_bought') and anchors.kind_key is not null
        ) as kinds
        on {{ recs.recs_same_request("candidates", "kinds") }}
        and candidates.kind_key = kinds.kind_key
{%- endmacro %}

{#- `rows` less what passes its `list`'s cap on one kind. Those with no kind are spared the sort. -#}
{% macro recs_within_kind_cap(rows, list, step=none) -%}
    {%- set is_plain = "run_key not in " ~ recs.recs_brand_capped_runs() -%}
    select *
    from {{ rows }}
    where kind_key is null and {{ is_plain }}
    union all
    select *
    from {{ rows }}
    where kind_key is not null and {{ is_plain }}
    qualify
        {{
            recs.recs_fits_kind(
                "kind_key", recs.recs_rank("run_key, " ~ list ~ ", kind_key", step=step)
            )
        }}
{%- endmacro %}

{% macro recs_brand_capped_runs() -%}
    (select run_key from {{ ref("recs", "int_recs__runs") }} where brand_cap is not null)
{%- endmacro %}

{#-
    The same with a cap on brands too. What one cap keeps out must not count towards the other, so
    such a list is walked from the top, keeping each [product, kind, brand] that still fits.
-#}
{% macro recs_varied(rows, list, step) -%}
    {%- set fits = [] -%}
    {%- for trait in ["kind", "brand"] -%}
        {%- set is_alike = (
            recs.recs_element("element", loop.index + 1)
            ~ " = "
            ~ recs.recs_element(recs.recs_element("next", 1), loop.index + 1)
        ) -%}
        {%- do fits.append(
            recs.recs_array_length(recs.recs_filter("kept", is_alike))
            ~ " < coalesce("
            ~ trait
            ~ "_cap, list_length)"
        ) -%}
    {%- endfor -%}
    {%- set one -%}
        {{ recs.recs_array(recs.recs_array(recs.recs_array("product_key, kind_key, brand_key"))) }}
    {%- endset -%}
    {%- set walk -%}
        case when {{ recs.recs_array_length("kept") }} <= list_length and {{ fits | join(" and ") }} then concat(kept, next) else kept end
    {%- endset -%}
    {{ recs.recs_within_kind_cap(rows, list, step) }}
    union all
    select entries.*
    from {{ rows }} as entries
    semi join
        (
            select
                queues.run_key,
                queues.{{ list }},
                {{
                    recs.recs_unnest(
                        recs.recs_fold(
                            "queue",
                            recs.recs_array(recs.recs_array("0, 0, 0")),
                            "kept, next",
                            walk,
                        )
                    )
                }} as entry
            from
                (
                    select
                        run_key,
                        {{ list }},
                        {{ recs.recs_array_concat_in_order(one, "queue_place") }} as queue
                    from
                        (
                            select
                                *,
                                {{ recs.recs_rank("run_key, " ~ list, step=step) }} as queue_place
                            from {{ rows }}
                            left join {{ ref("recs", "int_recs__brands") }} using (product_key)
                            where run_key in {{ recs.recs_brand_capped_runs() }}
                        ) as queued
                    group by run_key, {{ list }}
                ) as queues
            inner join {{ ref("recs", "int_recs__runs") }} as runs on queues.run_key = runs.run_key
        ) as walked
        on entries.run_key = walked.run_key
        and entries.{{ list }} = walked.{{ list }}
        and entries.product_key = {{ recs.recs_element("walked.entry", 1) }}
{%- endmacro %}

{% macro recs_same_request(a, b) -%}
    {{ a }}.run_key = {{ b }}.run_key and {{ a }}.request_key = {{ b }}.request_key
{%- endmacro %}

{% macro recs_same_entry(a, b) -%}
    {{ recs.recs_same_request(a, b) }} and {{ a }}.product_key = {{ b }}.product_key
{%- endmacro %}
