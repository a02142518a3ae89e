-- One row per window, anchor and product: what history, names and categories say goes with the
-- anchor. docs/blend.md gives the formula and how its constants were chosen.
with
    -- A basket adds up many anchors, each of which would vote for the same bestsellers, so there
    -- popularity is discounted. A session has one anchor, and popularity helps.
    dials as (
        select *
        from
            (
                values ('purchase', 0.5e0, 0.25e0, 0.5e0, 2, 0), ('view', 0e0, 0e0, 0e0, 8, 1)
            ) as dials(
                signal,
                chance_share,
                popularity_power,
                vote_power,
                name_weight,
                name_popularity_power
            )
    ),

    counts as (
        select
            counts.*,
            dials.*,
            counts.group_weight
            / sum(counts.group_weight) over (partition by counts.window_key) as shop_share,
            counts.partner_weight / nullif(
                sum(counts.partner_weight) over (partition by counts.window_key), 0
            ) as partner_share,
            sum(counts.group_weight) over (partition by counts.window_key)
            / count(*) over (partition by counts.window_key) as mean_group_weight
        from {{ ref("int_recs__product_counts") }} as counts
        inner join
            {{ ref("int_recs__windows") }} as windows on counts.window_key = windows.window_key
        inner join dials on windows.signal = dials.signal
        where windows.has_lists
    ),

    products as (select product_key, category from {{ ref("int_recs__products") }}),

    pairs as (
        select *
        from {{ ref("int_recs__pair_counts") }}
        where window_key in (select window_key from counts)
    ),

    -- Names and categories are worth a few imagined groups: they decide while an anchor has little
    -- history, and fade as it earns some.
    similar_names as (
        select
            counts.window_key,
            name_pairs.product_key as anchor_key,
            counts.product_key,
            counts.name_weight
            * name_pairs.similarity
            * name_pairs.similarity
            * pow(
                2 * counts.group_weight / (counts.group_weight + counts.mean_group_weight),
                counts.name_popularity_power
            ) as weight
        from {{ ref("int_recs__name_neighbours") }} as name_pairs
        inner join counts on name_pairs.neighbour_key = counts.product_key
        qualify
            {{
                recs_rank(
                    "counts.window_key, name_pairs.product_key",
                    "name_pairs.similarity",
                    "counts.popularity_rank",
                )
            }} <= 20
    ),

    category_leaders as (
        select
            counts.window_key,
            products.category,
            counts.product_key,
            2
            * counts.group_weight
            / (
                1
                + sum(counts.group_weight) over (partition by counts.window_key, products.category)
            ) as weight
        from counts
        inner join products on counts.product_key = products.product_key
        where products.category is not null
        qualify
            {{
                recs_rank(
                    "counts.window_key, products.category",
                    "counts.group_weight",
                    "counts.popularity_rank",
                )
            }} <= 10
    ),

    evidence as (
        select
            window_key,
            low_key as anchor_key,
            high_key as product_key,
            pair_count,
            pair_weight,
            0e0 as name_prior,
            0e0 as category_prior
        from pairs
        union all
        select window_key, high_key, low_key, pair_count, pair_weight, 0e0, 0e0
        from pairs
        union all
        select window_key, anchor_key, product_key, 0, 0e0, weight, 0e0
        from similar_names
        union all
        select
            leaders.window_key,
            products.product_key,
            leaders.product_key,
            0,
            0e0,
            0e0,
            leaders.weight
        from category_leaders as leaders
        inner join
            products
            on leaders.category = products.category
            and leaders.product_key != products.product_key
    ),

    pooled as (
        select
            window_key,
            anchor_key,
            product_key,
            max(pair_count) as pair_count,
            max(pair_weight) as pair_weight,
            max(name_prior) as name_prior,
            max(category_prior) as category_prior
        from evidence
        group by all
    ),

    -- Five more groups on either side keep a rare product's few sightings from looking certain.
    -- The joins are left joins so that the two look-ups are never joined to each other first.
    affinities as (
        select
            pooled.window_key,
            pooled.anchor_key,
            pooled.product_key,
            pooled.pair_count,
            pooled.name_prior > 0 as is_similar_name,
            counts.popularity_rank,
            coalesce(anchors.group_weight, 0) as anchor_weight,
            (
                greatest(
                    pooled.pair_weight
                    - counts.chance_share
                    * coalesce(anchors.partner_weight * counts.partner_share, 0),
                    0
                )
                + pooled.name_prior
                + pooled.category_prior
                + 10 * counts.shop_share
            )
            / (anchor_weight + 5)
            * pow(
                (anchor_weight + 5) / (counts.group_weight + 5), counts.popularity_power
            ) as affinity
        from pooled
        left join
            counts
            on pooled.window_key = counts.window_key
            and pooled.product_key = counts.product_key
        left join
            counts as anchors
            on pooled.window_key = anchors.window_key
            and pooled.anchor_key = anchors.product_key
    ),

    -- Past thirty, neighbours add work and no hits. Longer lists still need spares.
    neighbours as (
        select *, {{ recs_rank("window_key, anchor_key", "affinity") }} as neighbour_rank
        from affinities
        qualify
            neighbour_rank
            <= least({{ var("recs_neighbour_count") }}, greatest(30, 3 * {{ recs_longest_list() }}))
    ),

    -- Squared, so that in a sum over a basket one strong link outweighs many weak ones.
    votes as (
        select
            *,
            affinity
            * affinity
            / sqrt(sum(affinity * affinity) over (partition by window_key, anchor_key))
            / sqrt(sqrt(neighbour_rank)) as vote
        from neighbours
    ),

    -- Products of one range all vote for each other, which counts the same evidence many times.
    -- So a vote is worth less, the more of them a product draws for each time that it is chosen.
    turnouts as (
        select window_key, product_key, sum(vote * anchor_weight) as vote_weight
        from votes
        group by all
    ),

    discounts as (
        select
            counts.window_key,
            counts.product_key,
            pow(
                0.3e0 + 3 * turnouts.vote_weight / (counts.group_weight + 5), counts.vote_power
            ) as discount
        from turnouts
        inner join
            counts
            on turnouts.window_key = counts.window_key
            and turnouts.product_key = counts.product_key
    )

select
    votes.window_key,
    votes.anchor_key as cue_key,
    votes.product_key,
    votes.vote / discounts.discount as score,
    case
        when votes.pair_count >= {{ var("recs_min_pair_count") }}
        then 'seen_together'
        when votes.is_similar_name
        then 'similar_name'
        when votes.pair_count > 0
        then 'thin_history'
        else 'category_best_seller'
    end as reason
from votes
inner join
    discounts
    on votes.window_key = discounts.window_key
    and votes.product_key = discounts.product_key
