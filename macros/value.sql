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
                    then 1
                    when {{ price_gap }} <= 0.35e0
                    then greatest(1, least(2, {{ fewer_words }} / 2))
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

{#- How many standard errors a count of orders stands above what unrelated products reach, by the
    signed root of the Poisson deviance, which holds for small counts. Unrelated products get 15%
    of slack (a main purchase meets everyday add-ons more than it meets other main purchases), or a
    large shop would find them all significant. Below half as much again as expected, a pair scores 0.
    `repeat_factor` is how many orders make one independent piece of evidence. -#}
{% macro recs_link_evidence(observed, expected, repeat_factor="1") -%}
    case
        when {{ observed }} > 1.5e0 * ({{ expected }})
        then
            sqrt(
                2 * (
                    {{ observed }} * ln({{ observed }} / (1.15e0 * ({{ expected }})))
                    - {{ observed }}
                    + 1.15e0 * ({{ expected }})
                )
                / {{ repeat_factor }}
            )
        else 0
    end
{%- endmacro %}

{#- The lower (sign -1) or upper (sign 1) end of a 95% score interval for a sum of rare amounts,
    from the sum of their squares. With no amounts seen, `typical` stands for the size of one, so
    that a small sample does not claim to have shown that there are none. -#}
{% macro recs_total_bound(total, squares, typical, sign) -%}
    {%- set z = recs.recs_z95() -%}
    {%- set margin = (
        "("
        ~ z
        ~ " / 2 * coalesce("
        ~ squares
        ~ " / nullif("
        ~ total
        ~ ", 0), "
        ~ typical
        ~ "))"
    ) -%}
    greatest(
        {{ total }}
        + {{ z }} * ({{ margin }} + ({{ sign }}) * sqrt({{ squares }} + power({{ margin }}, 2))),
        0
    )
{%- endmacro %}
