{#- Figures as they stand in a sentence. A decimal prints alike on both engines; a double does not. -#}
{% macro recs_percent_text(share) -%}
    (cast(cast(round(100 * ({{ share }}), 1) as decimal(18, 1)) as string) || '%')
{%- endmacro %}

{% macro recs_whole_text(number) -%}
    cast(cast(round({{ number }}) as bigint) as string)
{%- endmacro %}
