{#- Whether two products' names and prices say that they do the same job; never null. Variants cost
    about the same and accessories far less, so the further apart the prices, the more words the
    names must share, up to a Jaccard index of 0.6. -#}
{% macro recs_is_namesake(anchor_alias, product_alias) -%}
    {%- set a, b = anchor_alias, product_alias -%}
    {%- set a_words = recs.recs_array_length(a ~ ".words") -%}
    {%- set b_words = recs.recs_array_length(b ~ ".words") -%}
    {%- set fewer_words = "least(" ~ a_words ~ ", " ~ b_words ~ ")" -%}
    {%- set price_gap -%}
        abs({{ a }}.unit_price - {{ b }}.unit_price)
        / nullif(least({{ a }}.unit_price, {{ b }}.unit_price), 0)
    {%- endset -%}
    coalesce(
        {{ recs.recs_array_length("array_intersect(" ~ a ~ ".words, " ~ b ~ ".words)") }} >= case
            when
                {{ price_gap }} <= 0.02e0
                and {{
                    recs.recs_array_length(
                        "array_intersect(" ~ a ~ ".end_words, " ~ b ~ ".end_words)"
                    )
                }} > 0
            then 1
            when {{ price_gap }} <= 0.35e0
            then greatest(1, least(2, {{ fewer_words }} / 2))
            when coalesce({{ price_gap }}, 0) <= 0.5e0
            then greatest(2, {{ fewer_words }} / 2)
            when {{ price_gap }} <= 1
            then greatest(2, {{ fewer_words }} * 2 / 3)
            else greatest(3, ({{ a_words }} + {{ b_words }}) * 3 / 8)
        end,
        false
    )
{%- endmacro %}

{#- How many standard errors a count of orders stands above what unrelated products reach. Those get
    15% of slack (a main purchase meets everyday add-ons more than it meets other main purchases), or
    a large shop would find them all significant. Below half as much again as expected, a pair scores
    0. `repeat_factor` is how many orders make one independent piece of evidence. -#}
{% macro recs_link_evidence(observed, expected, repeat_factor="1") -%}
    case
        when {{ observed }} > 1.5e0 * {{ expected }}
        then
            {{
                recs_poisson_z(
                    "(1e0 * " ~ observed ~ " / " ~ repeat_factor ~ ")",
                    "(1.15e0 * " ~ expected ~ " / " ~ repeat_factor ~ ")",
                )
            }}
        else 0
    end
{%- endmacro %}

{#- The chance that a link's anchor is its cause, which the counts of the pair cannot settle. What
    people come for is usually the dearer of the two, and also sells without the other. It is null
    if either has no price. -#}
{% macro recs_cause_chance(link) -%}
    (
        1 / (
            1 + power(
                nullif({{ link }}.sale_value, 0)
                * (1 - {{ link }}.excess_count / ({{ link }}.product_count + 1))
                / (
                    nullif({{ link }}.anchor_value, 0)
                    * (1 - {{ link }}.excess_count / ({{ link }}.anchor_count + 1))
                ),
                2.5e0
            )
        )
    )
{%- endmacro %}
