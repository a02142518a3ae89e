-- One row per window that lists are made in: the weights that learning starts from, a column each.
select
    {% for row in recs_features() %}
        cast(
            case when signal = 'view' then {{ row.view }} else {{ row.purchase }} end as double
        ) as {{ row.feature }},
    {% endfor %}
    window_key
from {{ ref("int_recs__windows") }}
where has_lists
