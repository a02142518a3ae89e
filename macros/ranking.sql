{#- A product's place in a list. Rounding keeps the order of a float sum from deciding a tie. -#}
{% macro recs_rank(list, score="score", popularity_rank="popularity_rank", step=none) -%}
    row_number() over (
        partition by {{ list }}
        order by {{ step ~ "," if step }} round({{ score }}, 10) desc, {{ popularity_rank }}
    )
{%- endmacro %}

{#- Whether a product may be shown, given its place among those of its kind. No kind has no limit. -#}
{% macro recs_fits_kind(kind_key, place) -%}
    (
        {{ kind_key }} is null
        or {{ place }} <= (select max(kind_cap) from {{ ref("recs", "int_recs__runs") }})
    )
{%- endmacro %}

{#- The fallback chain. A list takes all that it can from one step before the next. -#}
{% macro recs_step(name) -%}
    {{ ["model", "inherited", "thin_model", "category", "shop"].index(name) + 1 }}
{%- endmacro %}

{#-
    offer_rank orders the offers of one product, best first, so that a slot can name its source. A
    customer's own offer ranks after any anchor's, and a filler's rank is 0.
-#}
{% macro recs_offer_rank(run_key, product_key, step, score, anchor_key) -%}
    cast({{ recs_rank(run_key ~ ", " ~ product_key, score, anchor_key, step) }} as int)
{%- endmacro %}

{% macro recs_personal_rank() -%} 2147483647 {%- endmacro %}

{#- A slot is filler unless evidence about its anchor or its customer chose it. -#}
{% macro recs_is_filler(reason) -%} ({{ reason }} like '%best_seller') {%- endmacro %}

{#- Filler, or little better: one or two sightings, or a name. -#}
{% macro recs_is_weak(reason) -%}
    ({{ recs_is_filler(reason) }} or {{ reason }} in ('thin_history', 'similar_name'))
{%- endmacro %}

{#- The share of rows for which a condition holds; null where it is never known. -#}
{% macro recs_share(condition) -%} avg(cast(cast({{ condition }} as int) as double)) {%- endmacro %}

{% macro recs_longest_list() -%}
    {{ recs_shop_placements() | map(attribute="list_length") | max }}
{%- endmacro %}
