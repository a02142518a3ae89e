{#-
    Rounds a weight up to a multiple of 2^-20. Sums of such numbers are exact, so the order of the
    rows cannot change them.
-#}
{% macro recs_summable(weight) -%} (ceil({{ weight }} * 1048576) / 1048576e0) {%- endmacro %}

{#- What a group of some age counts for: by default, half as much every 120 days. -#}
{% macro recs_recency(age_days, half_life=120) -%}
    {{ recs_summable("pow(0.5e0, " ~ age_days ~ " / " ~ half_life ~ ")") }}
{%- endmacro %}

{#- What a group counts for. Two products that share a large one have less to do with each other. -#}
{% macro recs_group_weight(age_days, group_size, half_life=120) -%}
    {{ recs_summable(recs_recency(age_days, half_life) ~ " / sqrt(" ~ group_size ~ ")") }}
{%- endmacro %}

{#- What a group counts for in choosing filler. What is bought alone is poor company for the rest. -#}
{% macro recs_company_weight(age_days, group_size) -%}
    {{ recs_recency(age_days, 14) }} / case when {{ group_size }} > 1 then 1 else 16 end
{%- endmacro %}

{#- The same as recs_group_weight for what sells now, which fades by half in a fortnight. -#}
{% macro recs_current_weight(age_days, group_size) -%}
    {{ recs_group_weight(age_days, group_size, 14) }}
{%- endmacro %}
