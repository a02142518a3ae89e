{#- The order of every list. Rounding keeps the order of a float sum from deciding a tie. -#}
{% macro recs_list_order(score="score", popularity_rank="popularity_rank", tier=none) -%}
    {{ tier ~ "," if tier }} round({{ score }}, 10) desc, {{ popularity_rank }}
{%- endmacro %}

{#- A product's place in a list. -#}
{% macro recs_rank(list, score="score", popularity_rank="popularity_rank", tier=none) -%}
    row_number() over (
        partition by {{ list }} order by {{ recs_list_order(score, popularity_rank, tier) }}
    )
{%- endmacro %}

{#- The share of rows for which a condition holds; null where it is never known. -#}
{% macro recs_share(condition) -%} avg(cast(cast({{ condition }} as int) as double)) {%- endmacro %}

{#- The first `count` values in that same order, as an array. As an aggregate, it needs no sort. -#}
{% macro recs_best(value, score, popularity_rank, count) -%}
    max_by({{ value }}, (round({{ score }}, 10), -{{ popularity_rank }}), {{ count }})
{%- endmacro %}

{% macro recs_longest_list() -%}
    {{ [recs_checked("recs_list_length"), var("recs_product_page_length")] | max }}
{%- endmacro %}
