{#- Fails on any combination of `columns` that stands in more than one row. -#}
{% test recs_one_row_per(model, columns) %}
    select {{ columns | join(", ") }} from {{ model }} group by all having count(*) > 1
{% endtest %}
