-- One row per window that blend learns in, anchor and product worth weighing for it: those most
-- seen
-- with it, those with the most similar names, and its leaders.
with
    profiles as (select * from {{ ref("int_recs__profiles") }}),

    -- A teacher is only ever asked about its lessons.
    anchors as (
        select profiles.window_key, profiles.product_key as anchor_key, family_key, category_key
        from profiles
        left join
            (
                select distinct teacher_window_key, product_key from {{ ref("int_recs__lessons") }}
            ) as lessons
            on profiles.window_key = lessons.teacher_window_key
            and profiles.product_key = lessons.product_key
        where
            lessons.product_key is not null
            or profiles.window_key
            in (select window_key from {{ ref("int_recs__windows") }} where has_lists)
    ),

    related as (
        select
            pairs.window_key,
            case when sides.is_forward then pairs.low_key else pairs.high_key end as anchor_key,
            case when sides.is_forward then pairs.high_key else pairs.low_key end as product_key,
            true as is_seen,
            pairs.pair_weight as strength
        from {{ ref("int_recs__pair_counts") }} as pairs
        cross join (values (true), (false)) as sides(is_forward)
        where pairs.window_key in (select window_key from anchors)
        union all
        select anchors.window_key, anchors.anchor_key, names.neighbour_key, false, names.similarity
        from {{ ref("int_recs__name_neighbours") }} as names
        inner join anchors on names.product_key = anchors.anchor_key
    ),

    nearest as (
        select related.window_key, related.anchor_key, related.product_key
        from related
        left join
            profiles
            on related.window_key = profiles.window_key
            and related.product_key = profiles.product_key
        semi join
            anchors
            on related.window_key = anchors.window_key
            and related.anchor_key = anchors.anchor_key
        where profiles.popularity_rank is not null
        qualify
            {{
                recs_rank(
                    "related.window_key, related.anchor_key, related.is_seen",
                    "related.strength / case when related.is_seen then power(profiles.group_weight + 1, 0.3e0) else 1 end",
                    "profiles.popularity_rank",
                )
            }}
            <= case when related.is_seen then 2 * {{ recs_vote_count() }} else 20 end
    ),

    led as (
        select anchors.window_key, anchors.anchor_key, leaders.product_key
        from
            (
                select window_key, anchor_key, cast(family_key as bigint) as cue_key
                from anchors
                union all
                select window_key, anchor_key, category_key
                from anchors
            ) as anchors
        inner join
            {{ ref("int_recs__leaders") }} as leaders
            on anchors.window_key = leaders.window_key
            and anchors.cue_key = leaders.cue_key
        where anchors.anchor_key != leaders.product_key
    ),

    candidates as (
        select *
        from nearest
        union
        select *
        from led
    )

select
    candidates.*,
    cast(coalesce(pairs.pair_count, 0) as int) as pair_count,
    coalesce(pairs.pair_weight, 0) as pair_weight,
    coalesce(pairs.current_weight, 0) as current_weight,
    coalesce(names.similarity, 0) as similarity
from candidates
left join
    {{ ref("int_recs__pair_counts") }} as pairs
    on candidates.window_key = pairs.window_key
    and least(candidates.anchor_key, candidates.product_key) = pairs.low_key
    and greatest(candidates.anchor_key, candidates.product_key) = pairs.high_key
left join
    {{ ref("int_recs__name_pairs") }} as names
    on least(candidates.anchor_key, candidates.product_key) = names.low_key
    and greatest(candidates.anchor_key, candidates.product_key) = names.high_key
