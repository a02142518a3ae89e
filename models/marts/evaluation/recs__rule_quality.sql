-- One row per way of ranking purchase rules: what its top twenty, on all data, are like.
with
    rules as (
        select pairs.*
        from {{ ref("int_recs__pairs") }} as pairs
        inner join
            {{ ref("int_recs__windows") }} as windows on pairs.window_key = windows.window_key
        where windows.signal = 'purchase' and windows.training_window = 'published'
    ),

    rankings as (
        select *
        from
            (
                values
                    ('confidence', 0),
                    ('lift', 0),
                    ('floored_lift', {{ var("recs_support_floor") }})
            ) as rankings(ranking, support_floor)
    ),

    top_rules as (
        select rankings.ranking, rules.*
        from rules
        inner join rankings on rules.pair_count >= rankings.support_floor
        qualify
            {{
                recs_rank(
                    "rankings.ranking",
                    "case when rankings.ranking = 'confidence' then rules.confidence else rules.lift end",
                    "rules.popularity_rank, rules.anchor_key",
                )
            }}
            <= 20
    ),

    true_links as (
        select anchor_key, product_key
        from {{ ref("int_recs__true_complements") }}
        union
        select product_key, anchor_key
        from {{ ref("int_recs__true_complements") }}
    )

select
    top_rules.ranking,
    count(*) as rule_count,
    case
        when (select count(*) from true_links) > 0 then count(true_links.product_key) / count(*)
    end as true_link_share,
    count(links.product_key) / count(*) as complement_share,
    {{ recs_share("top_rules.popularity_rank <= " ~ var("recs_bestseller_count")) }}
    as bestseller_share,
    cast(median(top_rules.pair_count) as double) as median_pair_count
from top_rules
left join
    true_links
    on top_rules.anchor_key = true_links.anchor_key
    and top_rules.product_key = true_links.product_key
left join
    {{ ref("int_recs__links") }} as links
    on top_rules.window_key = links.window_key
    and top_rules.anchor_key = links.anchor_key
    and top_rules.product_key = links.product_key
group by top_rules.ranking
