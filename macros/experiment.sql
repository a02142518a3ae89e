{#- How far back a customer's earlier orders are read, for CUPED. -#}
{% macro recs_prior_days() -%} 182 {%- endmacro %}

{#- Standard errors on each side of the live test's interval. -#}
{% macro recs_test_critical_z() -%}
    {{ recs.recs_normal_quantile(1 - recs_checked("recs_test_alpha") / 2) }}
{%- endmacro %}

{#- One row for each entry of recs_test_products, as `entry`. -#}
{% macro recs_named_test_products() -%}
    select cast(null as string) as entry
    where false
    {% for entry in recs_checked("recs_test_products") -%}
        union all
        select {{ recs.recs_literal(entry) }}
    {% endfor -%}
{%- endmacro %}
