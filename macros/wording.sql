{#- Figures as they stand in a sentence. A decimal prints alike on both engines; a double does not. -#}
{% macro recs_percent_text(share) -%}
    (cast(cast(round(100 * ({{ share }}), 1) as decimal(18, 1)) as string) || '%')
{%- endmacro %}

{#- An order's or session's id for an example, unless it gives away its customer's, as GA4's do. -#}
{% macro recs_shown_id(group_id, customer_id) -%}
    case
        when not coalesce(position({{ customer_id }} || '.' in {{ group_id }}) = 1, false)
        then {{ group_id }}
    end
{%- endmacro %}

{% macro recs_whole_text(number) -%}
    cast(cast(round({{ number }}) as bigint) as string)
{%- endmacro %}
