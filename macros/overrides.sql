{#- What an override can ask of a product. With the prefix anchor_, it asks the same of the anchor. -#}
{% macro recs_rule_texts() %}
    {% do return(["category", "subcategory", "brand", "tag", "name_contains"]) %}
{% endmacro %}

{% macro recs_rule_conditions(prefix="") %}
    {% set names = [] %}
    {% for name in recs_rule_texts() + ["min_price", "max_price"] %}
        {% do names.append(prefix ~ name) %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}

{#-
    A fence is an override for some anchors that names its products by attribute, or allows only some.
    These are the `entries` that a fence rules out. `fences` says which hold for each run and `key`.
    Written out as pairs of anchor and product, a fence would grow with the square of the catalogue.
-#}
{% macro recs_fenced_out(entries, fences, key) -%}
    (
        select entries.run_key, entries.{{ key }}, entries.product_key
        from {{ entries }} as entries
        inner join
            {{ fences }} as fences
            on entries.run_key = fences.run_key
            and entries.{{ key }} = fences.{{ key }}
        left join
            {{ ref("recs", "int_recs__fence_products") }} as members
            on fences.fence_key = members.fence_key
            and entries.product_key = members.product_key
        where fences.is_only = (members.product_key is null)
    )
{%- endmacro %}

{#- An aggregate over the boosts of one product: that which names it, or else the largest. -#}
{% macro recs_boost_weight() -%}
    coalesce(max(weight) filter (where is_named), max(weight))
{%- endmacro %}

{#- The fences of each request's anchors. -#}
{% macro recs_request_fences(requests) -%}
    (
        select distinct requests.run_key, requests.request_key, fences.fence_key, fences.is_only
        from {{ requests }} as requests
        inner join
            {{ ref("recs", "int_recs__fences") }} as fences
            on requests.run_key = fences.run_key
            and requests.cue_key = fences.anchor_key
        where requests.role = 'anchor'
    )
{%- endmacro %}

{#- Lists are made a second time without overrides for one customer in this many. -#}
{% macro recs_unruled_stride() -%}
    (
        select greatest(1, cast(ceil(count(*) / {{ var("recs_max_cases") }}) as bigint))
        from {{ ref("int_recs__customers") }}
        where
            window_key in (
                select window_key
                from {{ ref("int_recs__runs") }}
                where study = 'unruled' and asked_with != 'products'
            )
    )
{%- endmacro %}
