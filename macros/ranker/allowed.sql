{#-
    `rows` less what their request rules out: its own products, its anchors' kinds, and what an
    anchor bars or fences out. `entries` is a table of the same requests and products.
-#}
{% macro recs_allowed(rows, entries, requests) -%}
    {%- set anchors -%}
        select requests.run_key, requests.request_key, anchors.anchor_key, anchors.kind_key, anchors.has_bars
        from {{ requests }} as requests
        inner join {{ ref("recs", "int_recs__anchors") }} as anchors on requests.run_key = anchors.run_key and requests.cue_key = anchors.anchor_key
        where requests.role in ('anchor', 'just_bought')
    {%- endset -%}
    select candidates.*
    from {{ rows }} as candidates
    anti join
        {{ requests }} as held
        on {{ recs.recs_same_request("candidates", "held") }}
        and candidates.product_key = held.cue_key
    anti join
        ({{ anchors }} and anchors.kind_key is not null) as kinds
        on {{ recs.recs_same_request("candidates", "kinds") }}
        and candidates.kind_key = kinds.kind_key
    anti join
        (
            select pairs.run_key, pairs.request_key, pairs.product_key
            from
                (
                    select
                        entries.run_key,
                        entries.request_key,
                        entries.product_key,
                        barring.anchor_key
                    from {{ entries }} as entries
                    inner join
                        ({{ anchors }} and anchors.has_bars) as barring
                        on {{ recs.recs_same_request("entries", "barring") }}
                ) as pairs
            semi join
                {{ ref("recs", "int_recs__bars") }} as bars
                on pairs.run_key = bars.run_key
                and pairs.anchor_key = bars.anchor_key
                and pairs.product_key = bars.product_key
        ) as barred
        on {{ recs.recs_same_entry("candidates", "barred") }}
    anti join
        {{ recs.recs_fenced_out(entries, recs.recs_request_fences(requests), "request_key") }}
        as fenced
        on {{ recs.recs_same_entry("candidates", "fenced") }}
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
