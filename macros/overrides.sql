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
    These are the `rows` that pass their `fences`, which says which hold for each run and `key`.
    Written out as pairs of anchor and product, a fence would grow with the square of the catalogue.
-#}
{% macro recs_within_fences(rows, fences, key) -%}
    (
        select entries.*
        from {{ rows }} as entries
        left join
            (
                select
                    run_key,
                    {{ key }},
                    bool_or(is_only) as has_only,
                    array_agg(fence_key) filter (where is_only) as only_keys,
                    array_agg(fence_key) filter (where not is_only) as never_keys
                from {{ fences }} as fences
                group by run_key, {{ key }}
            ) as fences
            on entries.run_key = fences.run_key
            and entries.{{ key }} = fences.{{ key }}
        left join
            (
                select product_key, array_agg(fence_key) as fence_keys
                from {{ ref("recs", "int_recs__fence_products") }}
                group by product_key
            ) as members
            on entries.product_key = members.product_key
        where
            case
                when fences.run_key is null
                then true
                when members.product_key is null
                then not fences.has_only
                when {{ recs.recs_has_any("members.fence_keys", "fences.never_keys") }}
                then false
                else
                    not fences.has_only
                    or {{ recs.recs_has_all("members.fence_keys", "fences.only_keys") }}
            end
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
