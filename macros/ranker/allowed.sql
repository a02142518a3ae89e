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

{#-
    `rows` less what passes its `list`'s cap on one kind, and then less what passes that on one brand.
    A product with neither is spared the sorts.
-#}
{% macro recs_varied(rows, list, step=none) -%}
    {%- set brands = ref("recs", "int_recs__brands") -%}
    {%- set same_product = (
        "entries.run_key = brands.run_key and entries.product_key = brands.product_key"
    ) -%}
    {%- set kind_place = recs.recs_rank("run_key, " ~ list ~ ", kind_key", step=step) -%}
    {%- set brand_place = recs.recs_rank(
        "entries.run_key, " ~ list ~ ", brands.brand_key", step=step
    ) -%}
    select *
    from {{ rows }}
    where kind_key is null and run_key not in (select run_key from {{ brands }})
    union all
    select *
    from {{ rows }}
    where kind_key is not null and run_key not in (select run_key from {{ brands }})
    qualify {{ recs.recs_fits_kind("kind_key", kind_place) }}
    union all
    select entries.*
    from
        (
            select *
            from {{ rows }}
            where run_key in (select run_key from {{ brands }})
            qualify {{ recs.recs_fits_kind("kind_key", kind_place) }}
        ) as entries
    left join {{ brands }} as brands on {{ same_product }}
    qualify coalesce({{ brand_place }} <= brands.brand_cap, true)
{%- endmacro %}

{% macro recs_same_request(a, b) -%}
    {{ a }}.run_key = {{ b }}.run_key and {{ a }}.request_key = {{ b }}.request_key
{%- endmacro %}

{% macro recs_same_entry(a, b) -%}
    {{ recs.recs_same_request(a, b) }} and {{ a }}.product_key = {{ b }}.product_key
{%- endmacro %}
