-- One row per row of recs_overrides, in force or not, with a label to name it by.
{% set sides = {"": "product", "anchor_": "anchor"} %}

with
    tidied as (
        select
            {{ recs_tidy_word("action") }} as action,
            {% for prefix, side in sides.items() %}
                case
                    when not {{ recs_is_missing_id(side ~ "_id") }} then {{ side }}_id
                end as {{ side }}_id,
                {% for name in recs_rule_texts() %}
                    {{ recs_tidy_text(prefix ~ name) }} as {{ prefix ~ name }},
                {% endfor %}
                {{ prefix }}min_price,
                {{ prefix }}max_price,
            {% endfor %}
            {{ recs_tidy_word("placement") }} as placement,
            position,
            weight,
            cast(starts_on as date) as starts_on,
            cast(ends_on as date) as ends_on
        from {{ ref("stg_recs__overrides") }}
    ),

    overrides as (
        select
            *,
            {% for prefix, side in sides.items() %}
                nullif(
                    concat_ws(
                        ', '
                        {% for name in recs_rule_conditions() %}
                            , '{{ name | replace("_", " ") }} ' || {{ prefix ~ name }}
                        {% endfor %}
                    ),
                    ''
                ) as {{ side }}_conditions{{ "," if not loop.last }}
            {% endfor %}
        from tidied
    ),

    labelled as (
        select
            overrides.*,
            products.product_key,
            anchors.product_key as anchor_key,
            concat_ws(
                ' ',
                overrides.action,
                overrides.product_id,
                overrides.product_conditions,
                'on '
                || nullif(concat_ws(' ', overrides.anchor_id, overrides.anchor_conditions), ''),
                'in ' || overrides.placement,
                'at position ' || {{ recs_id_as_text("overrides.position", "double") }},
                'by ' || overrides.weight,
                'from ' || overrides.starts_on,
                'to ' || overrides.ends_on
            ) as label,
            case
                when
                    (overrides.product_id is not null and products.product_key is null)
                    or (overrides.anchor_id is not null and anchors.product_key is null)
                then 'unknown product'
                when
                    overrides.starts_on > {{ recs_today() }}
                    or overrides.ends_on < {{ recs_today() }}
                then 'not in force'
            end as set_aside_reason
        from overrides
        left join
            {{ ref("int_recs__product_keys") }} as products
            on overrides.product_id = products.given_id
        left join
            {{ ref("int_recs__product_keys") }} as anchors on overrides.anchor_id = anchors.given_id
        where
            overrides.action not in ({{ recs_literals(recs_vocabulary().totals) }})
            or coalesce(overrides.product_id, overrides.product_conditions) is not null
    )

select *, cast(dense_rank() over (order by label) as int) as rule_key
from labelled
