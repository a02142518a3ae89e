{#-
    One step of Newton's method for blend's weights, from those in `previous`.

    The model is a conditional logit: a lesson's hidden product is each candidate with a chance in
    proportion to the sum of its votes, to the power `sharpness`. A ridge penalty pulls the weights
    towards the fixed ones. The expected curvature stands in for the observed, so the system is
    always positive definite.
-#}
{% macro recs_newton_step(previous) %}
    {% set names = recs_feature_names() %}
    {% set sharpness, ridge, longest_step = "1.3e0", 30, "0.7e0" %}
    with
        votes as (
            select votes.*, {{ recs_vote("votes", "weights") }} as vote
            from {{ ref("int_recs__lesson_votes") }} as votes
            inner join {{ previous }} as weights on votes.window_key = weights.window_key
        ),

        -- A candidate's feature is the mean over its votes, each counting by its size.
        candidates as (
            select
                window_key,
                lesson_key,
                product_key,
                max(target_share) as target_share,
                {% for name in names %}
                    sum(vote * {{ name }}) / sum(vote) as {{ name }},
                {% endfor %}
                power(sum(vote), {{ sharpness }}) as odds
            from votes
            group by window_key, lesson_key, product_key
        ),

        lessons as (
            select
                window_key,
                lesson_key,
                {% for name in names %}
                    sum(odds * {{ name }}) / sum(odds) as {{ name }},
                {% endfor %}
                sum(odds) as odds
            from candidates
            group by window_key, lesson_key
        ),

        slopes as (
            select
                candidates.window_key,
                candidates.target_share,
                {% for name in names %}
                    {{ sharpness }} * (candidates.{{ name }} - lessons.{{ name }}) as {{ name }},
                {% endfor %}
                candidates.odds / lessons.odds as chance
            from candidates
            inner join
                lessons
                on candidates.window_key = lessons.window_key
                and candidates.lesson_key = lessons.lesson_key
        ),

        -- A row of the system for each feature: its curvature with every feature, then its
        -- gradient.
        equations as (
            select
                slopes.window_key,
                slopes.place,
                {% for name in names %}
                    sum(slopes.chance * slopes.slope * slopes.{{ name }}) + case
                        when slopes.place = {{ loop.index }} then {{ ridge }} else 0
                    end as {{ name }},
                {% endfor %}
                sum(slopes.target_share * slopes.slope) as gradient
            from
                (
                    select
                        slopes.*,
                        places.place,
                        case
                            places.place
                            {% for name in names %}
                                when {{ loop.index }} then slopes.{{ name }}
                            {% endfor %}
                        end as slope
                    from slopes
                    cross join
                        (
                            select {{ recs_unnest(recs_sequence(1, names | length)) }} as place
                        ) as places
                ) as slopes
            group by slopes.window_key, slopes.place
        ),

        systems as (
            select
                equations.window_key,
                {{
                    recs_array_concat_in_order(
                        recs_array(
                            "equations." ~ names
                            | join(", equations.")
                            ~ ", equations.gradient - "
                            ~ ridge
                            ~ " * "
                            ~ recs_element(
                                recs_array("weights." ~ names | join(", weights.")),
                                "equations.place",
                            )
                            ~ " + "
                            ~ ridge
                            ~ " * "
                            ~ recs_element(
                                recs_array("fixed." ~ names | join(", fixed.")),
                                "equations.place",
                            )
                        ),
                        "equations.place",
                    )
                }} as cells
            from equations
            inner join {{ previous }} as weights on equations.window_key = weights.window_key
            inner join
                {{ ref("int_recs__fixed_weights") }} as fixed
                on equations.window_key = fixed.window_key
            group by equations.window_key
        ),

        solved as (
            select window_key, {{ recs_solve("cells", names | length) }} as cells from systems
        ),

        steps as (
            select
                {% for name in names %}
                    {{ recs_element("cells", loop.index * (loop.length + 1)) }} as {{ name }},
                {% endfor %}
                window_key,
                -- Far from the best weights, a whole step can overshoot.
                greatest(
                    1, greatest(abs({{ names | join("), abs(") }})) / {{ longest_step }}
                ) as damping
            from solved
        )

    -- Rounding keeps the order of a float sum out of the weights.
    select
        {% for name in names %}
            round(
                weights.{{ name }} + coalesce(steps.{{ name }} / steps.damping, 0), 3
            ) as {{ name }},
        {% endfor %}
        weights.window_key
    from {{ previous }} as weights
    left join steps on weights.window_key = steps.window_key
{% endmacro %}

{#-
    Gauss-Jordan elimination. `cells` holds n equations in n unknowns, row after row, each followed
    by its right-hand side; in the result, that last column holds the solution.
-#}
{% macro recs_solve(cells, n) -%}
    {%- set width = n + 1 -%}
    {%- set column = "((cell - 1) % " ~ width ~ " + 1)" -%}
    {%- set row_start = "(cell - " ~ column ~ ")" -%}
    {%- set pivot_start = "((pivot_row - 1) * " ~ width ~ ")" -%}
    {%- set eliminated -%}
        case when {{ row_start }} = {{ pivot_start }} then 0 else {{ recs_element("matrix", "cell") }} end
        + case when {{ row_start }} = {{ pivot_start }} then 1 else - {{ recs_element("matrix", row_start ~ " + pivot_row") }} end
        * {{ recs_element("matrix", pivot_start ~ " + " ~ column) }}
        / {{ recs_element("matrix", pivot_start ~ " + pivot_row") }}
    {%- endset -%}
    {{
        recs_fold(
            recs_sequence(1, n),
            cells,
            "matrix, pivot_row",
            recs_transform(recs_sequence(1, n * width), "cell", eliminated),
        )
    }}
{%- endmacro %}
