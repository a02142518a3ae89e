{#- Whether a word gives a colour, size or amount, or is too short to name a thing. -#}
{% macro recs_is_looks(word) -%}
    {%- set looks = """
        [0-9].* [a-z]{1,2} x*(?:small|large|l) medium mini assorted design size set pack per each and with for the
        black white grey gray charcoal red pink blue navy green yellow purple brown beige ivory gold silver
        (?:schwarz|weiß|weiss|grau|rot|blau|grun|gelb|braun)(?:e[rs]?)? (?:noir|gris|rouge|bleu|vert|jaune)e?s? blanc(?:he)?s?
        (?:negr|blanc|roj|amarill)[oa]s? azul verde
    """ -%}
    {{ recs_matches(word, "^(?:" ~ looks.split() | join("|") ~ ")$") }}
{%- endmacro %}

{#- Whether a category's label is that of something rung up at the till, and not taken off a shelf. -#}
{% macro recs_is_till_item(label) -%}
    {%- set words = "coupons?|vouchers?|gift ?cards?|fuel|gasoline|petrol|lottery|postage|deposits?|fees|warrant(?:y|ies)" -%}
    coalesce({{ recs_matches("lower(" ~ label ~ ")", "\\b(?:" ~ words ~ ")\\b") }}, false)
{%- endmacro %}

{#-
    A name's words, in order: lower-cased runs of letters and digits in any script. Latin accents are
    dropped, so "Café" meets "cafe". Chinese characters stand without spaces, so each is a word.
-#}
{% macro recs_words(name) -%}
    {%- set accented = "àáâãäåāăąçćčďđèéêëēėęěğìíîïīıłľñńňòóôõöøōőřśşšșťţțùúûüūůűýÿźżž" -%}
    {%- set plain = "aaaaaaaaacccddeeeeeeeegiiiiiillnnnoooooooorsssstttuuuuuuuyyzzz" -%}
    {%- set folded = "translate(lower(" ~ name ~ "), '" ~ accented ~ "', '" ~ plain ~ "')" -%}
    regexp_extract_all(
        {{ recs_replace_all(folded, "([\\x{4E00}-\\x{9FFF}])", " $1 ") }},
        {{ recs_literal("[\\p{L}\\p{M}\\p{N}]+") }},
        0
    )
{%- endmacro %}
