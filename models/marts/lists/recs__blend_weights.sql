-- One row per signal and feature: what blend makes of it in this shop.
with
    features as ({{ recs_rows(recs_features()) }}),

    lessons as (
        select window_key, count(distinct lesson_key) as lesson_count
        from {{ ref("int_recs__lesson_votes") }}
        group by all
    )

select
    windows.signal,
    features.feature,
    features.source,
    case
        features.feature
        {% for name in recs_feature_names() %}
            when '{{ name }}' then weights.{{ name }}
        {% endfor %}
    end as weight,
    cast(
        case when windows.signal = 'view' then features.view else features.purchase end as double
    ) as fixed_weight,
    coalesce(lessons.lesson_count, 0) as lesson_count,
    features.meaning
from {{ ref("int_recs__weights") }} as weights
inner join {{ ref("int_recs__windows") }} as windows on weights.window_key = windows.window_key
left join lessons on weights.window_key = lessons.window_key
cross join features
where windows.training_window = 'published'
