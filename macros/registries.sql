{#-
    Every model, by the name that it is reported and published under. A line gives what differs from:

    file         int_recs__<file>.sql; the model's name unless given
    studies      the sets of held-out cases that it is compared on
    signals      what it can learn from
    cue          what its rows are looked up by: a product, its category, the customer or the shop
    combine      whether a product that several anchors offer gets the max or the sum of their scores
    has_worth    whether its score is a chance times its column `worth`. The chances then add up, at the best worth
    has_history  whether the customer's habits are added
    skips_owned  whether it leaves out what the customer has bought
    reminder     the reason shown for a row of the customer's own, if not that they chose it before
-#}
{% macro recs_recommenders() %}
    {# fmt: off #}
    {% do return(
        recs.recs_registry(
            "model",
            {
                "file": "",
                "studies": "",
                "signals": "purchase view",
                "cue": "product",
                "combine": "max",
                "has_worth": false,
                "has_history": false,
                "skips_owned": false,
                "reminder": "",
            },
            {
                "top_sellers": {"studies": "basket random", "cue": "shop"},
                "reorder": {"studies": "basket random", "cue": "customer"},
                "confidence": {"studies": "basket random session"},
                "lift": {"studies": "basket random session"},
                "cosine": {"studies": "basket random", "combine": "sum"},
                "complement_rules": {
                    "studies": "basket random",
                    "signals": "purchase",
                    "skips_owned": true,
                },
                "blend": {
                    "studies": "basket session",
                    "combine": "sum",
                    "has_history": true,
                },
                "expected_value": {
                    "studies": "basket",
                    "signals": "purchase",
                    "combine": "sum",
                    "has_worth": true,
                },
                "links_alone": {"signals": "purchase", "combine": "sum"},
                "look_alikes": {},
                "due_again": {
                    "signals": "purchase",
                    "cue": "customer",
                    "reminder": "due_again",
                },
                "category_top_sellers": {"studies": "session cold", "cue": "category"},
                "most_viewed": {
                    "file": "top_sellers",
                    "studies": "session",
                    "signals": "view",
                    "cue": "shop",
                },
                "most_purchased": {"studies": "session", "signals": "view", "cue": "shop"},
                "weighted_signals": {"studies": "session", "signals": "view"},
                "own_history": {"file": "confidence", "studies": "cold"},
                "inherited": {"studies": "cold"},
                "similar_names": {"studies": "cold"},
            },
        )
    ) %}
{# fmt: on #}
{% endmacro %}

{#-
    Every published list. A line gives its default model, and what differs from:

    signal                  what it learns from; `either` is recs_main_signal
    asked_with              what a list is made for: any products, a customer's last order, or a customer alone
    length_var              the setting that holds its number of slots
    is_without_substitutes  whether it leaves out what does the same job as an anchor, and any third of a kind
    is_filled               whether fallbacks take the slots that the model leaves open
    baseline                the model that it has to beat
-#}
{% macro recs_placements() %}
    {# fmt: off #}
    {% do return(
        recs.recs_registry(
            "placement",
            {
                "model": "",
                "signal": "purchase",
                "asked_with": "products",
                "length_var": "recs_list_length",
                "is_without_substitutes": false,
                "is_filled": true,
                "baseline": "top_sellers",
            },
            {
                "basket": {"model": "expected_value", "is_without_substitutes": true},
                "bought_together": {"model": "blend"},
                "product_page": {
                    "model": "blend",
                    "signal": "view",
                    "length_var": "recs_product_page_length",
                },
                "alternatives": {
                    "model": "look_alikes",
                    "signal": "either",
                    "is_filled": false,
                },
                "email": {
                    "model": "expected_value",
                    "asked_with": "last_order",
                    "is_without_substitutes": true,
                },
                "reorder": {
                    "model": "due_again",
                    "asked_with": "customer",
                    "is_filled": false,
                    "baseline": "reorder",
                },
            },
        )
    ) %}
{# fmt: on #}
{% endmacro %}

{#- A registry's lines as a list of whole rows. -#}
{% macro recs_registry(key, defaults, lines) %}
    {% set rows = [] %}
    {% for name, line in lines.items() %}
        {% do rows.append(dict(dict(defaults, **line), **{key: name})) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}

{#- The placements with this shop's models and lengths. -#}
{% macro recs_shop_placements() %}
    {% set rows = recs_placements() %}
    {% for row in rows %}
        {% do row.update(
            model=recs_checked("recs_placement_models").get(row.placement, row.model),
            list_length=var(row.length_var),
            signal=row.signal.replace("either", recs_main_signal()),
        ) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}

{#- A list of rows as a query. -#}
{% macro recs_rows(rows) -%}
    {# fmt: off #}
    select *
    from
        (
            values
                {%- for row in rows %}
                    (
                        {% for cell in row.values() %}
                            {{ recs_literal(cell) if cell is string else cell }}{{ ", " if not loop.last }}
                        {% endfor %}
                    ){{ "," if not loop.last }}
                {%- endfor %}
        ) as registry({{ rows[0] | join(", ") }})
{# fmt: on #}
{%- endmacro %}

{#-
    The scores of those `runs` whose model has one of these cues. Served lists read only the files
    that some placement uses, which is what keeps the other models out of the nightly run.
-#}
{% macro recs_run_scores(cues, runs, is_served=false) -%}
    {%- set placements = recs_shop_placements() -%}
    {%- set served = (
        placements
        | map(attribute="model")
        | list + placements
        | map(attribute="baseline")
        | list
    ) -%}
    {%- set files = {} -%}
    {%- for row in recs_recommenders() if row.cue in cues and (row.model in served or not is_served) -%}
        {%- do files.update({row.file or row.model: row.has_worth}) -%}
    {%- endfor -%}
    select
        runs.run_key,
        scores.anchor_key as cue_key,
        scores.product_key,
        scores.score,
        1e0 as worth,
        'challenger' as reason
    from {{ ref("int_recs__challengers") }} as scores
    inner join {{ runs }} as runs on scores.model = runs.model and scores.protocol = runs.protocol
    where {{ "product" in cues }}
    {% for file, has_worth in files.items() %}
        union all
        select
            runs.run_key,
            scores.cue_key,
            scores.product_key,
            cast(scores.score as double),
            {{ "scores.worth" if has_worth else "1e0" }},
            scores.reason
        from {{ ref("int_recs__" ~ file) }} as scores
        inner join {{ runs }} as runs on scores.window_key = runs.window_key
        where runs.recommender = '{{ file }}'
    {% endfor %}
{%- endmacro %}

{#- True in the windows where some run uses one of the recommenders, so that they learn in no others. -#}
{% macro recs_is_run_in(window_key) -%}
    {{ window_key }} in (
        select window_key
        from {{ ref("int_recs__runs") }}
        where recommender in ({{ recs_literals(varargs) }})
    )
{%- endmacro %}

{#- Cues share one key space: a product's key, a customer's key, or one of these two. -#}
{% macro recs_shop_cue() -%} 0 {%- endmacro %}

{% macro recs_category_cue(category) -%}
    {{ recs_join_key("'category|' || " ~ category) }}
{%- endmacro %}

{#- How the public tables name the two studies that score a placement's own list. -#}
{% macro recs_served_as(study) -%}
    case when {{ study }} = 'imported' then 'product' else 'cart' end
{%- endmacro %}

{#- The protocol that tests models of a signal. -#}
{% macro recs_protocol(signal) -%}
    case when {{ signal }} = 'view' then 'session' else 'basket' end
{%- endmacro %}
