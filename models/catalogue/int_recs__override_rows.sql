-- One row per row of recs_overrides, in force or not, with a label to name it by.
with
    overrides as (
        select
            {{ recs_tidy_word("action") }} as action,
            product_id,
            case when not {{ recs_is_missing_id("anchor_id") }} then anchor_id end as anchor_id,
            {{ recs_tidy_word("placement") }} as placement,
            position,
            weight,
            cast(starts_on as date) as starts_on,
            cast(ends_on as date) as ends_on
        from {{ ref("stg_recs__overrides") }}
        where
            {{ recs_tidy_word("action") }} not in ({{ recs_literals(recs_vocabulary().totals) }})
            or not {{ recs_is_missing_id("product_id") }}
    )

select
    overrides.*,
    products.product_key,
    anchors.product_key as anchor_key,
    concat_ws(
        ' ',
        overrides.action,
        overrides.product_id,
        'on ' || overrides.anchor_id,
        'in ' || overrides.placement,
        'at position ' || {{ recs_id_as_text("overrides.position", "double") }},
        'by ' || overrides.weight,
        'from ' || overrides.starts_on,
        'to ' || overrides.ends_on
    ) as label,
    case
        when
            products.product_key is null
            or (overrides.anchor_id is not null and anchors.product_key is null)
        then 'unknown product'
        when overrides.starts_on > {{ recs_today() }} or overrides.ends_on < {{ recs_today() }}
        then 'not in force'
    end as set_aside_reason
from overrides
left join
    {{ ref("int_recs__product_keys") }} as products on overrides.product_id = products.given_id
left join {{ ref("int_recs__product_keys") }} as anchors on overrides.anchor_id = anchors.given_id
