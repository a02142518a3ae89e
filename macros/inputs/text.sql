{#- What exports write where they have no value. -#}
{% macro recs_blank_words() %}
    {% do return(
        [
            "",
            "null",
            "\\n",
            "nan",
            "nat",
            "n/a",
            "#n/a",
            "<na>",
            "(not set)",
            "<other>",
            "undefined",
            "-",
        ]
    ) %}
{% endmacro %}

{#- What the first cell of a totals row says. -#}
{% macro recs_total_words() %}
    {% do return(
        ["total", "totals", "grand total", "subtotal", "summe", "gesamt", "gesamtsumme"]
    ) %}
{% endmacro %}

{% macro recs_literals(words) -%}
    {% for word in words %} {{ recs_literal(word) }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{#- Without spaces of any kind, or control characters, at either end. -#}
{% macro recs_trim(text) -%}
    trim(both {{ recs_literal(" \t\r\n\u00a0\u200b\ufeff") }} from {{ text }})
{%- endmacro %}

{#- Whether a cell meant for a number, date or flag holds none; null for a null cell. -#}
{% macro recs_is_blank(text) -%}
    {% set spreadsheet_errors = ["#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"] %}
    {% set zero_dates = ["0000-00-00", "0000-00-00 00:00:00"] %}
    {% set words = recs_blank_words() + ["na", "none"] + spreadsheet_errors + zero_dates %}
    (lower({{ recs_trim(text) }}) in ({{ recs_literals(words) }}))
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
            ~ recs_literals(recs_blank_words())
            ~ ") then tidy end",
        )
    }}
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

{#-
An id without padding or a spreadsheet's `.0`; null for a placeholder. `0` and `guest` stand for
nobody where a person or a parent is meant. Most ids are plain and skip the slow branch.
-#}
{% macro recs_tidy_id(text, is_person=false) -%}
    {% set placeholders = (
        recs_blank_words()
        + recs_total_words()
        + (
            ["0", "-1", "na", "none", "guest", "anonymous", "unknown"]
            if is_person
            else []
        )
    ) %}
    {% set bare = recs_replace_all(recs_trim(text), "^(0|-?[1-9][0-9]*)\\.0+$", "$1") %}
    case
        when
            {{ text }} is null
            or (
                {{ recs_is_plain_id(text) }}
                and {{ text }} not like '%.0'
                and {{ text }} not like '%.00'
                and {{ text }} <> '0'
            )
        then {{ text }}
        else
            {{
                recs_let(
                    "bare",
                    bare,
                    "case when lower(bare) not in ("
                    ~ recs_literals(placeholders)
                    ~ ") then bare end",
                )
            }}
    end
{%- endmacro %}

{#- Not padded, and no placeholder, for those are short and end in no digit. -#}
{% macro recs_is_plain_id(text) -%}
    (
        ascii({{ text }}) between 35 and 122
        and ascii({{ text }}) <> 45
        and (
            ascii(right({{ text }}, 1)) between 48 and 57
            or (length({{ text }}) > 12 and ascii(right({{ text }}, 1)) between 48 and 122)
        )
    )
{%- endmacro %}

{% macro recs_is_missing_id(text) -%}({{ recs_tidy_id(text) }}) is null {%- endmacro %}

{% macro recs_to_boolean(field, type) -%}
    {% if type == "boolean" %} {{ field }}
    {% else %}
        {% set word = recs_tidy_word("cast(" ~ field ~ " as string)") %}
        case
            when
                {{ word }} in (
                    'false',
                    'f',
                    'no',
                    'n',
                    '0',
                    '0.0',
                    'falsch',
                    'nein',
                    'faux',
                    'non',
                    'falso',
                    'outofstock',
                    'out of stock'
                )
            then false
            when
                {{ word }} in (
                    'true',
                    't',
                    'yes',
                    'y',
                    '1',
                    '1.0',
                    'x',
                    'wahr',
                    'ja',
                    'vrai',
                    'oui',
                    'verdadero',
                    'si',
                    'sí',
                    'instock',
                    'in stock'
                )
            then true
        end
    {% endif %}
{%- endmacro %}

{#- Shopify puts an apostrophe before a SKU that a spreadsheet would take for a number. -#}
{% macro recs_shopify_sku(text) -%}
    nullif(trim(leading {{ recs_literal("'") }} from {{ recs_trim(text) }}), '')
{%- endmacro %}

{#- Over a window: the first value that is not null, in the order given and then its own. -#}
{% macro recs_commonest(value, partition, order) -%}
    first_value({{ value }}) over (
        partition by {{ partition }} order by {{ value }} is null, {{ order }}, {{ value }}
    )
{%- endmacro %}
