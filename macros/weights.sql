{#-
    Rounds a weight up to a multiple of 2^-20. Sums of such numbers are exact, so the order of the
    rows cannot change them.
-#}
{% macro recs_summable(weight) -%} (ceil({{ weight }} * 1048576) / 1048576e0) {%- endmacro %}

{#- What a group of some age counts for: half as much every 120 days. -#}
{% macro recs_recency(age_days) -%}
    {{ recs_summable("pow(0.5e0, " ~ age_days ~ " / 120)") }}
{%- endmacro %}

{#- What a group counts for. Two products that share a large one have less to do with each other. -#}
{% macro recs_group_weight(age_days, group_size) -%}
    {{ recs_summable(recs_recency(age_days) ~ " / sqrt(" ~ group_size ~ ")") }}
{%- endmacro %}
