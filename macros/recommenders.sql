{#-
    Every model that is evaluated, by study. A line holds the name it is reported under, its file
    (int_recs__<file>.sql) and how a case's cues combine: by the `max` or the `sum` of their scores.
-#}
{% macro recs_recommenders() %}
    {# fmt: off #}
    {% do return(
        {
            "basket": [
                ("top_sellers", "top_sellers", "max"),
                ("reorder", "reorder", "max"),
                ("confidence", "confidence", "max"),
                ("lift", "lift", "max"),
                ("cosine", "cosine", "sum"),
                ("complement_rules", "complement_rules", "max"),
                ("blend", "blend", "sum"),
                ("expected_value", "expected_value", "max"),
            ],
            "session": [
                ("confidence", "confidence", "max"),
                ("lift", "lift", "max"),
                ("category_top_sellers", "category_top_sellers", "max"),
                ("most_viewed", "top_sellers", "max"),
                ("most_purchased", "most_purchased", "max"),
                ("weighted_signals", "weighted_signals", "max"),
                ("blend", "blend", "sum"),
            ],
            "cold_start": [
                ("own_history", "confidence", "max"),
                ("inherited", "inherited", "max"),
                ("similar_names", "similar_names", "max"),
                ("category_top_sellers", "category_top_sellers", "max"),
            ],
        }
    ) %}
{# fmt: on #}
{% endmacro %}

{#- The registry above as rows. -#}
{% macro recs_recommender_rows() -%}
    select *
    from
        (
            values
                {% for study, lines in recs_recommenders().items() -%}
                    {% for line in lines -%}
                        ('{{ study }}', '{{ line | join("', '") }}'){{ "," if not loop.last }}
                    {% endfor %} {{ "," if not loop.last }}
                {% endfor %}
        ) as registry(model_set, model, recommender, combine)
{%- endmacro %}

{#- Every registered file's rows, under its name. Only complement_rules has variants, and blend boosts. -#}
{% macro recs_recommender_scores() -%}
    {% set files = recs_recommenders().values() | sum(start=[]) | map(attribute=1) | unique %}
    {% for file in files %}
        select
            '{{ file }}' as recommender,
            {{ "support_floor" if file == "complement_rules" else "0" }} as variant,
            window_key,
            cue_key,
            product_key,
            cast(score as double) as score,
            {{ "boost" if file == "blend" else "0e0" }} as boost
        from {{ ref("int_recs__" ~ file) }} {{ "union all" if not loop.last }}
    {% endfor %}
{%- endmacro %}

{#- True in the windows where some study runs a recommender, so that it learns in no others. -#}
{% macro recs_is_run_in(window_key, recommender) -%}
    {{ window_key }}
    in (select window_key from {{ ref("int_recs__runs") }} where recommender = '{{ recommender }}')
{%- endmacro %}

{#- Cues share one key space: a product's key, a customer's key, or one of these two. -#}
{% macro recs_shop_cue() -%} 0 {%- endmacro %}

{% macro recs_category_cue(category) -%}
    {{ recs_join_key("'category|' || " ~ category) }}
{%- endmacro %}

{#- The protocol that tests models of a signal. -#}
{% macro recs_protocol(signal) -%}
    case when {{ signal }} = 'view' then 'session' else 'basket' end
{%- endmacro %}
