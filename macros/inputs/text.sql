{% macro recs_literals(words) -%}
    {% for word in words %} {{ recs_literal(word) }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{#- Without spaces of any kind, or control characters, at either end. -#}
{% macro recs_trim(text) -%}
    trim(both {{ recs_literal(" \t\r\n\u00a0\u200b\ufeff") }} from {{ text }})
{%- endmacro %}

{#- A name or label on one line, with single spaces and composed accents; null when blank. -#}
{% macro recs_tidy_text(text) -%}
    {% set tidy = (
        "trim("
        ~ recs_replace_all(recs_compose_accents(text), "[\\s\\p{Z}\\p{Cc}]+", " ")
        ~ ")"
    ) %}
    {{
        recs_let(
            "tidy",
            tidy,
            "case when lower(tidy) not in ("
            ~ recs_literals(recs_vocabulary().blanks)
            ~ ") then tidy end",
        )
    }}
{%- endmacro %}

{#- The same for a category. What a shop's software calls the lack of one is none. -#}
{% macro recs_tidy_label(text) -%}
    case
        when
            not
            {{
                recs_matches(
                    text,
                    "(?i)^\\s*(?:uncategori[sz]ed.*|unkategorisiert|non classé|sin categor(?:izar|ía)|none|unknown|default category)\\s*$",
                )
            }}
        then {{ recs_tidy_text(text) }}
    end
{%- endmacro %}

{#- A keyword such as `pin` or `view`, whatever its case. -#}
{% macro recs_tidy_word(text) -%} nullif(lower({{ recs_trim(text) }}), '') {%- endmacro %}

{#- An id from a column of any type. A large float would otherwise print as 1.0E7. -#}
{% macro recs_id_as_text(field, type) -%}
    {% if type.startswith(("double", "float", "decimal")) %}
        cast(
            case
                when {{ field }} = floor({{ field }})
                then cast(try_cast({{ field }} as decimal(38, 0)) as string)
                else cast({{ field }} as string)
            end as string
        )
    {% else %} cast({{ field }} as string)
    {% endif %}
{%- endmacro %}

{#- An id without padding or a spreadsheet's `.0`; null for a placeholder, or for one of `others`. -#}
{% macro recs_tidy_id(text, others=[]) -%}
    {% set words = recs_vocabulary() %}
    {{
        recs_let(
            "bare",
            recs_replace_all(recs_trim(text), "^(0|-?[1-9][0-9]*)\\.0+$", "$1"),
            "case when lower(bare) not in ("
            ~ recs_literals(words.blanks + words.totals + others)
            ~ ") then bare end",
        )
    }}
{%- endmacro %}

{% macro recs_is_missing_id(text) -%} ({{ recs_tidy_id(text) }}) is null {%- endmacro %}

{#- Over a window: the first value that is not null, in the order given and then its own. -#}
{% macro recs_commonest(value, partition, order) -%}
    first_value({{ value }}) over (
        partition by {{ partition }} order by {{ value }} is null, {{ order }}, {{ value }}
    )
{%- endmacro %}
