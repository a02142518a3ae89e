{#- The rows of GA4's export, with the vocabulary's columns. None when the events are not from GA4. -#}
{% macro recs_given_ga4() -%} {{ adapter.dispatch("recs_given_ga4", "recs")() }} {%- endmacro %}
{% macro default__recs_given_ga4() -%} {{ recs_given("ga4_events") }} {%- endmacro %}

{#- An event parameter as text, whether it was sent as a string or an integer. -#}
{% macro recs_ga4_parameter(name) -%}
    {% set value = (
        recs_first(recs_filter("event_params", "element.key = '" ~ name ~ "'")) ~ ".value"
    ) %}
    {{
        recs_ga4_text(
            "coalesce(cast(" ~ value ~ ".int_value as string), " ~ value ~ ".string_value)"
        )
    }}
{%- endmacro %}

{% macro recs_ga4_text(text) -%}
    nullif(nullif(nullif({{ text }}, '(not set)'), '<Other>'), '')
{%- endmacro %}

{#- `Home/Apparel/Hats/` as `Apparel`. A slash between spaces belongs to a label. -#}
{% macro recs_ga4_category(text) -%}
    nullif({{ recs_replace_all(text, "^(?:Home/)?(.*?[^ ])/(?:[^ ].*)?$", "$1") }}, 'Home')
{%- endmacro %}
