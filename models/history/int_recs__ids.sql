-- One row per id that this shop is known by: every product, and its first and last orders and
-- sessions, some of which any cut of its export still holds.
{% set sample_size = 1000 %}

select 'product' as kind, product_id as id, is_available
from {{ ref("int_recs__products") }}
{% for direction in ["asc", "desc"] %}
    union
    select 'group', group_id, null
    from
        (
            select group_id
            from {{ ref("int_recs__groups") }}
            order by started_at {{ direction }}, group_id
            limit {{ sample_size }}
        ) as ends
{% endfor %}
