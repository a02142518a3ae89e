{#-
    What blend weighs. A vote for a product is exp(sum of weight x feature). It comes from an anchor
    or from the customer's history, and a habit then multiplies the sum of all the votes.
    The two weights are for orders and for sessions. They serve shops too small to learn from, and
    learning starts from them. docs/methods.md says how they were found.
-#}
{% macro recs_features(source=none) %}
    {# fmt: off #}
    {% set lines = [
        (
            "anchor",
            "evidence",
            0.77,
            0.59,
            "The weight of the groups that hold both, with a little for name, kind and popularity",
        ),
        ("anchor", "sightings", 0.57, 0.27, "The number of groups that hold both"),
        (
            "anchor",
            "confidence",
            0.79,
            0.34,
            "The share of the anchor's weight that the product has",
        ),
        (
            "anchor",
            "pair_trend",
            0.13,
            0.30,
            "The pair's last weeks against its last months",
        ),
        ("anchor", "anchor_weight", -1.32, -0.67, "How common the anchor is"),
        ("anchor", "popularity", -0.15, 0.10, "How common the product is"),
        (
            "anchor",
            "trend",
            0.29,
            0.10,
            "The product's last weeks against its last months",
        ),
        (
            "anchor",
            "idleness",
            -0.04,
            -0.22,
            "The days since the product was last chosen",
        ),
        ("anchor", "age", -0.08, -0.19, "The days since the product was first chosen"),
        (
            "anchor",
            "reach",
            0.37,
            -0.07,
            "The sum of the product's cosines with all others",
        ),
        (
            "anchor",
            "echo",
            -0.86,
            -0.23,
            "The sum of their squares, which is high in a range whose products all vote for each other",
        ),
        ("anchor", "name_similarity", 0.18, 0.53, "The Jaccard index of the two names"),
        ("anchor", "same_kind", 0.53, 0.26, "Whether the two are of one kind"),
        ("anchor", "same_category", 0.32, 0.10, "Whether the two are of one category"),
        ("anchor", "price_gap", -0.33, -0.19, "How far apart the two prices are"),
        ("anchor", "kind_lift", 0.33, 0.26, "How far beyond chance the two kinds meet"),
        (
            "history",
            "chosen_before",
            0.17,
            0.15,
            "The customer has chosen the product before",
        ),
        (
            "history",
            "own_groups",
            0.96,
            0.94,
            "The customer's groups that hold it, recent ones counting for more",
        ),
        (
            "history",
            "all_own_groups",
            -0.99,
            -1.06,
            "All of the customer's groups, counted the same way",
        ),
        (
            "history",
            "repeat_rate",
            0.38,
            0.38,
            "How often people who come back choose the product again",
        ),
        (
            "history",
            "own_trend",
            0.36,
            0.34,
            "The product's last weeks against its last months",
        ),
        (
            "habit",
            "habit",
            0.81,
            0.66,
            "The customer's groups that hold it, times its repeat rate",
        ),
    ] %}
    {% set rows = [] %}
    {% for line in lines if source in (none, line[0]) %}
        {% do rows.append(dict(zip(["source", "feature", "purchase", "view", "meaning"], line))) %}
    {% endfor %}
    {% do return(rows) %}
{# fmt: on #}
{% endmacro %}

{% macro recs_feature_names(source=none) %}
    {% do return(recs_features(source) | map(attribute="feature") | list) %}
{% endmacro %}

{#- The vote of a row of features under a row of weights. Both have a column for each feature. -#}
{% macro recs_vote(features, weights, source=none) -%}
    exp(
        {% for name in recs_feature_names(source) %}
            {{ weights }}.{{ name }} * {{ features }}.{{ name }} {{ "+" if not loop.last }}
        {% endfor %}
    )
{%- endmacro %}

{#- The firmest thing that a row of int_recs__votes rests on. -#}
{% macro recs_vote_reason(vote, kind_link) -%}
    case
        when {{ vote }}.pair_count >= {{ var("recs_min_pair_count") }}
        then 'seen_together'
        when {{ vote }}.name_similarity >= 0.2e0
        then 'similar_name'
        when {{ kind_link }}.family_key is not null
        then 'category_complement'
        when {{ vote }}.pair_count > 0
        then 'thin_history'
        when {{ vote }}.name_similarity > 0
        then 'similar_name'
        else {{ recs_filler_reason(vote) }}
    end
{%- endmacro %}

{% macro recs_filler_reason(vote) -%}
    case when {{ vote }}.is_related then 'category_best_seller' else 'shop_best_seller' end
{%- endmacro %}

{#- The log of a weight of the last weeks, over what the last months would lead one to expect. -#}
{% macro recs_trend(current_weight, weight, current_ratio, prior) -%}
    ln(({{ current_weight }} + {{ prior }}) / ({{ weight }} * {{ current_ratio }} + {{ prior }}))
{%- endmacro %}

{#- The groups that a window's weights are learned from, at most, and the fewest worth learning from. -#}
{% macro recs_most_lessons() -%} 2000 {%- endmacro %}
{% macro recs_fewest_lessons() -%} 200 {%- endmacro %}

{#- The products that an anchor votes for, and that a lesson chooses among. -#}
{% macro recs_vote_count() -%}
    least({{ var("recs_neighbour_count") }}, greatest(40, 3 * {{ recs_longest_list() }}))
{%- endmacro %}
