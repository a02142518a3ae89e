-- One row per id or name in a setting that no input holds.
with
    entries as (
        select cast(null as string) as setting, cast(null as string) as text
        {% for setting in [
                "recs_excluded_products",
                "recs_included_products",
                "recs_test_products",
            ] %}
            {% for entry in recs_checked(setting) %}
                union all
                select '{{ setting }}', {{ recs_literal((entry | string).split() | join(" ")) }}
            {% endfor %}
        {% endfor %}
    ),

    known as (
        select
            {{ recs_unnest(recs_array("ids.variant_id, ids.product_id, candidates.product_name")) }}
            as text
        from {{ ref("int_recs__product_ids") }} as ids
        inner join
            {{ ref("int_recs__product_candidates") }} as candidates
            on ids.product_id = candidates.product_id
    )

select entries.setting || ': ' || entries.text as entry
from entries
anti join known on lower(entries.text) = lower(known.text)
where entries.text is not null
