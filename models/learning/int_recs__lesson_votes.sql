-- One row per window, lesson, candidate and vote for it: the vote's features. The candidates are
-- the
-- best by the fixed weights. A lesson counts if they hold a hidden product, and a window if
-- enough do.
with
    lessons as (select * from {{ ref("int_recs__lessons") }}),

    fixed as (select * from {{ ref("int_recs__fixed_weights") }}),

    asked as (
        select distinct window_key, teacher_window_key, product_key from lessons where is_context
    ),

    offers as (
        select
            asked.window_key,
            features.anchor_key,
            features.product_key,
            features.{{ recs_feature_names("anchor") | join(", features.") }},
            {{ recs_vote("features", "fixed", "anchor") }} as vote
        from {{ ref("int_recs__anchor_features") }} as features
        inner join
            asked
            on features.window_key = asked.teacher_window_key
            and features.anchor_key = asked.product_key
        left join fixed on asked.window_key = fixed.window_key
        qualify
            {{ recs_rank("asked.window_key, features.anchor_key", "vote", "features.product_key") }}
            <= {{ recs_vote_count() }}
    ),

    histories as (
        select
            visits.window_key,
            visits.lesson_key,
            features.product_key,
            features.{{ recs_feature_names("history") | join(", features.") }},
            features.habit,
            {{ recs_vote("features", "fixed", "history") }} as vote,
            {{ recs_vote("features", "fixed", "habit") }} as factor
        from {{ ref("int_recs__history_features") }} as features
        inner join
            (
                select distinct window_key, teacher_window_key, lesson_key, customer_key
                from lessons
            ) as visits
            on features.window_key = visits.teacher_window_key
            and features.customer_key = visits.customer_key
        left join fixed on visits.window_key = fixed.window_key
    ),

    votes as (
        select
            lessons.window_key,
            lessons.lesson_key,
            offers.product_key,
            offers.anchor_key,
            offers.vote,
            cast(null as double) as factor
        from lessons
        inner join
            offers
            on lessons.window_key = offers.window_key
            and lessons.product_key = offers.anchor_key
        where lessons.is_context
        union all
        select window_key, lesson_key, product_key, null, vote, factor
        from histories
    ),

    totals as (
        select window_key, lesson_key, product_key, sum(vote) * coalesce(max(factor), 1) as score
        from votes
        group by all
    ),

    candidates as (
        select
            totals.window_key,
            totals.lesson_key,
            totals.product_key,
            cast(held.product_key is not null as int) as hit_count
        from totals
        left join
            lessons as held
            on totals.window_key = held.window_key
            and totals.lesson_key = held.lesson_key
            and totals.product_key = held.product_key
        where not coalesce(held.is_context, false)
        qualify
            {{
                recs_rank(
                    "totals.window_key, totals.lesson_key", "totals.score", "totals.product_key"
                )
            }} <= 40
    ),

    solvable as (
        select
            *,
            hit_count
            / nullif(sum(hit_count) over (partition by window_key, lesson_key), 0) as target_share
        from candidates
        qualify target_share is not null
    ),

    taught as (
        select *
        from solvable
        qualify
            round(sum(target_share) over (partition by window_key)) >= {{ recs_fewest_lessons() }}
    )

select
    votes.window_key,
    votes.lesson_key,
    votes.product_key,
    taught.target_share,
    {% for name in recs_feature_names("anchor") %}
        coalesce(offers.{{ name }}, 0) as {{ name }},
    {% endfor %}
    {% for name in recs_feature_names("history") %}
        case when votes.anchor_key is null then histories.{{ name }} else 0 end as {{ name }},
    {% endfor %}
    coalesce(histories.habit, 0) as habit
from votes
inner join
    taught
    on votes.window_key = taught.window_key
    and votes.lesson_key = taught.lesson_key
    and votes.product_key = taught.product_key
left join
    offers
    on votes.window_key = offers.window_key
    and votes.anchor_key = offers.anchor_key
    and votes.product_key = offers.product_key
left join
    histories
    on votes.window_key = histories.window_key
    and votes.lesson_key = histories.lesson_key
    and votes.product_key = histories.product_key
