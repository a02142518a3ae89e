{#- Formulas that neither engine has built in. Arguments are SQL expressions, written out more than
    once, so pass a column rather than a long expression. -#}
{#- Horner's rule; `coefficients` run from the constant upwards. -#}
{% macro recs_polynomial(x, coefficients) -%}
    {%- for coefficient in coefficients[:-1] -%}
        ({{ "%.15e" | format(coefficient) }} + ({{ x }}) *
        {% endfor -%} {{ "%.15e" | format(coefficients[-1]) ~ ")" * (coefficients | length - 1) }}
{%- endmacro %}

{#- The z with P(Z <= z) = p, to seven decimals (Odeh and Evans, 1974). -#}
{% macro recs_normal_quantile(p) -%}
    {%- set t = "sqrt(-2 * ln(least(" ~ p ~ ", 1e0 - (" ~ p ~ "))))" -%}
    {%- set above = [0.322232431088, 1, 0.342242088547, 0.0204231210245, 0.0000453642210148] -%}
    {%- set below = [
        0.099348462606,
        0.588581570495,
        0.531103462366,
        0.10353775285,
        0.0038560700634,
    ] -%}
    (
        sign({{ p }} - 5e-1)
        * ({{ t }} - {{ recs.recs_polynomial(t, above) }} / {{ recs.recs_polynomial(t, below) }})
    )
{%- endmacro %}

{#- P(Z > z), to seven significant digits however far out (a Chebyshev fit of erfc). -#}
{% macro recs_normal_tail(z) -%}
    {%- set t = "1e0 / (1 + abs(" ~ z ~ ") / sqrt(8e0))" -%}
    {%- set fit = [
        -1.26551223,
        1.00002368,
        0.37409196,
        0.09678418,
        -0.18628806,
        0.27886807,
        -1.13520398,
        1.48851587,
        -0.82215223,
        0.17087277,
    ] -%}
    abs(
        case when {{ z }} < 0 then 1 else 0 end
        - {{ t }} / 2 * exp({{ recs.recs_polynomial(t, fit) }} - power({{ z }}, 2) / 2)
    )
{%- endmacro %}

{#- Student's quantile from the normal one (Cornish-Fisher): within 0.1% from five degrees of
    freedom, at 95%. -#}
{% macro recs_student_quantile(z, degrees) -%}
    {%- set square = "power(" ~ z ~ ", 2)" -%}
    ({{ z }}) * (
        1
        + {{ recs.recs_polynomial(square, [1, 1]) }} / (4 * {{ degrees }})
        + {{ recs.recs_polynomial(square, [3, 16, 5]) }} / (96 * power({{ degrees }}, 2))
        + {{ recs.recs_polynomial(square, [-15, 17, 19, 3]) }} / (384 * power({{ degrees }}, 3))
        + {{ recs.recs_polynomial(square, [-945, -1920, 1482, 776, 79]) }}
        / (92160 * power({{ degrees }}, 4))
    )
{%- endmacro %}

{#- The z whose upper tail is the chance that a Poisson count reaches `observed`, which must be above
    `mean`. It is the signed root of the deviance with Barndorff-Nielsen's correction, without which
    the chance of a count of two comes out three times too small. -#}
{% macro recs_poisson_z(observed, mean) -%}
    {%- set root -%}
        sqrt(2 * ({{ observed }} * ln({{ observed }} / {{ mean }}) - {{ observed }} + {{ mean }}))
    {%- endset -%}
    (
        {{ root }}
        + ln(({{ observed }} - {{ mean }}) / sqrt({{ observed }}) / {{ root }}) / {{ root }}
    )
{%- endmacro %}

{#- Whether a count is under a fifth of what was expected, and too far under for luck. -#}
{% macro recs_has_collapsed(observed, expected) -%}
    ({{ expected }} >= 10 and {{ observed }} < 0.2e0 * {{ expected }})
{%- endmacro %}

{#- How far from zero a sum of customers' differences can get by luck, from the sums of their squares
    and of their sizes. Were two lists alike, each difference would as likely have the other sign.
    The second term is one typical difference, which makes the test agree with the exact sign test
    on a handful of cases: 5 to 0 may be luck, and 6 to 0 is not. -#}
{% macro recs_margin(squares, sizes, z=none) -%}
    (
        ({{ z or recs.recs_z95() }}) * sqrt({{ squares }})
        + coalesce({{ squares }} / nullif({{ sizes }}, 0), 0)
    )
{%- endmacro %}

{#- The lower end of the 95% interval for a sum of customers' amounts. A few amounts leave it at 0. -#}
{% macro recs_total_low(total, squares) -%}
    greatest({{ total }} - {{ recs.recs_margin(squares, total) }}, 0)
{%- endmacro %}

{#- The upper end, as a score bound. With no amounts seen, `typical` stands for the size of one, so
    that a small sample does not claim to have shown that there are none. -#}
{% macro recs_total_high(total, squares, typical) -%}
    {%- set half = (
        "("
        ~ recs.recs_z95()
        ~ " / 2 * coalesce("
        ~ squares
        ~ " / nullif("
        ~ total
        ~ ", 0), "
        ~ typical
        ~ "))"
    ) -%}
    (
        {{ total }}
        + {{ recs.recs_z95() }} * ({{ half }} + sqrt({{ squares }} + power({{ half }}, 2)))
    )
{%- endmacro %}

{#- The standard errors on each side of a 95% interval. -#}
{% macro recs_z95() -%} 1.959963984540054e0 {%- endmacro %}

{#- The lower (sign -1) or upper (sign 1) end of a rate's 95% Wilson interval; null with no cases. -#}
{% macro recs_wilson_bound(hits, cases, sign) -%}
    {%- set z = recs.recs_z95() -%}
    (
        (
            ({{ hits }})
            + {{ z }}
            * (
                {{ z }} / 2
                + ({{ sign }})
                * sqrt(
                    1e0 * ({{ hits }}) * (({{ cases }}) - ({{ hits }})) / nullif({{ cases }}, 0)
                    + power({{ z }} / 2, 2)
                )
            )
        )
        / (({{ cases }}) + {{ z }} * {{ z }})
    )
{%- endmacro %}
