{#- A fresh whole number below 2^31 for each `label`, from one below 2^32. md5 is slow, so the
    simulator hashes once and scrambles many times: a quadratic modulo a prime, with
    coefficients taken from the label, all within 64 bits. -#}
{% macro recs_demo_scramble(number, label) -%}
    {%- set digest = local_md5(label) -%}
    {%- set prime = 2147483647 -%}
    (
        (({{ number }}) * {{ digest[0:7] | int(base=16) }} + {{ digest[7:14] | int(base=16) }})
        % {{ prime }}
        * (
            (
                ({{ number }}) * {{ digest[14:21] | int(base=16) }}
                + {{ digest[21:28] | int(base=16) }}
            )
            % {{ prime }}
        )
        % {{ prime }}
    )
{%- endmacro %}

{#- A uniform draw strictly between 0 and 1. -#}
{% macro recs_demo_draw(number, label) -%}
    (({{ recs.recs_demo_scramble(number, label) }} + 1) / 2147483648e0)
{%- endmacro %}

{#- The hash from which all the draws of one order, customer or session come. -#}
{% macro recs_demo_hash(label, number) -%}
    {{
        recs.recs_stable_hash(
            "'" ~ (var("recs_demo_seed") | int) ~ label ~ "' || cast(" ~ number ~ " as string)"
        )
    }}
{%- endmacro %}

{#- The ticket of demo_recs__tickets that a uniform draw lands on. -#}
{% macro recs_demo_ticket(draw) -%} cast(floor(({{ draw }}) * 2000) as int) {%- endmacro %}

{#- The collection that a uniform draw lands on, from 0: the nth sells about 1/n of the first. -#}
{% macro recs_demo_collection(draw, collection_count) -%}
    cast(floor(power({{ collection_count }} + 1, {{ draw }})) - 1 as int)
{%- endmacro %}

{#- The customer that a uniform draw lands on: five orders each on average, a few far more. -#}
{% macro recs_demo_customer(draw) -%}
    cast(floor(power({{ draw }}, 1.3e0) * {{ var("recs_demo_orders") }} / 5) + 1 as bigint)
{%- endmacro %}

{#- The moment a number of days, whole or not, after the shop opened. It trades for 546. -#}
{% macro recs_demo_time(days) -%}
    (
        timestamp '2024-01-01 00:00:00'
        + cast(floor(({{ days }}) * 86400) as int) * interval '1' second
    )
{%- endmacro %}
