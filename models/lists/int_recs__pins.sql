-- One row per run, pin, anchor or null for all, and product that could take the pin's position. A
-- request shows the first choice that it allows.
{% set choice_count = 5 %}

with
    rules as (select * from {{ ref("int_recs__run_rules") }} where action = 'pin'),

    blocks as (
        select *
        from {{ ref("int_recs__run_overrides") }}
        where action = 'block' and anchor_key is null
    ),

    -- A product that is named may be inactive or out of season, but not unavailable or blocked.
    matches as (
        select
            matches.run_key,
            matches.rule_key,
            matches.product_key,
            matches.group_share,
            row_number() over (
                partition by matches.run_key, matches.rule_key order by matches.place
            ) as place
        from {{ ref("int_recs__run_matches") }} as matches
        inner join
            {{ ref("int_recs__products") }} as products
            on matches.product_key = products.product_key
        left join
            {{ ref("int_recs__shelf") }} as shelf
            on matches.run_key = shelf.run_key
            and matches.product_key = shelf.product_key
        semi join rules on matches.rule_key = rules.rule_key
        anti join
            blocks on matches.run_key = blocks.run_key and matches.product_key = blocks.product_key
        where
            shelf.product_key is not null
            or (matches.is_named and coalesce(products.is_available, true))
    ),

    -- What the anchor itself puts forward comes first, and then what sells best.
    choices as (
        select
            rules.*,
            matches.product_key,
            matches.group_share,
            offers.step,
            offers.score,
            matches.place
        from rules
        inner join
            {{ ref("int_recs__offers") }} as offers
            on rules.run_key = offers.run_key
            and rules.anchor_key = offers.anchor_key
        inner join
            matches
            on rules.run_key = matches.run_key
            and rules.rule_key = matches.rule_key
            and offers.product_key = matches.product_key
        union all
        select rules.*, matches.product_key, matches.group_share, 9, 0, matches.place
        from rules
        inner join matches on rules.run_key = matches.run_key and rules.rule_key = matches.rule_key
        where matches.place <= 2 * {{ choice_count }}
    ),

    merged as (
        select
            run_key,
            rule_key,
            anchor_key,
            position,
            is_named,
            product_key,
            group_share,
            place,
            min(step) as step,
            max(score) as offer_score
        from choices
        where product_key is distinct from anchor_key
        group by all
    )

select
    run_key,
    rule_key,
    anchor_key,
    position,
    product_key,
    group_share as score,
    -- Of two pins for one position, the lower choice goes first.
    case
        when is_named
        then 0
        else
            cast(
                {{ recs_rank("run_key, rule_key, anchor_key", "offer_score", "place", "step") }}
                as int
            )
    end as choice
from merged
qualify choice <= {{ choice_count }}
