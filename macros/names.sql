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
