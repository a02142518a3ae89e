{#- Whether two rows of int_recs__product_traits do the same job; never null. Without subcategories
    the names decide. Variants cost about the same and accessories far less, so the further apart
    the prices, the more words the names must share, up to a Jaccard index of 0.6. -#}
{% macro recs_is_substitute(anchor_alias, product_alias) -%}
    {%- set a, b = anchor_alias, product_alias -%}
    {%- set a_words = recs.recs_array_length(a ~ ".words") -%}
    {%- set b_words = recs.recs_array_length(b ~ ".words") -%}
    {%- set fewer_words = "least(" ~ a_words ~ ", " ~ b_words ~ ")" -%}
    {%- set price_gap -%}
        abs({{ a }}.unit_price - {{ b }}.unit_price)
        / nullif(least({{ a }}.unit_price, {{ b }}.unit_price), 0)
    {%- endset -%}
    coalesce(
        case
            when {{ a }}.subcategory is not null and {{ b }}.subcategory is not null
            then {{ a }}.subcategory = {{ b }}.subcategory
            when {{ a }}.category <> {{ b }}.category
            then false
            else
                {{ recs.recs_array_length("array_intersect(" ~ a ~ ".words, " ~ b ~ ".words)") }}
                >= case
                    when {{ price_gap }} <= 0.02e0
                    then greatest(1, {{ fewer_words }} / 4)
                    when coalesce({{ price_gap }}, 0) <= 0.5e0
                    then greatest(2, {{ fewer_words }} / 2)
                    when {{ price_gap }} <= 1
                    then greatest(2, {{ fewer_words }} * 2 / 3)
                    else greatest(3, ({{ a_words }} + {{ b_words }}) * 3 / 8)
                end
        end,
        false
    )
{%- endmacro %}
