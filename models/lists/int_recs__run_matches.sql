-- One row per run, override in force there and product that it matches, best sellers first. In
-- evaluation, no rule is about a product that the shop did not have yet.
select
    rules.run_key,
    rules.rule_key,
    rules.is_named,
    matches.product_key,
    popularity.group_share,
    popularity.current_share,
    {{
        recs_rank(
            "rules.run_key, rules.rule_key",
            "popularity.current_share",
            "popularity.popularity_rank",
        )
    }} as place
from
    (
        select distinct run_key, window_key, rule_key, is_named
        from {{ ref("int_recs__run_rules") }}
    ) as rules
inner join
    {{ ref("int_recs__rule_products") }} as matches
    on rules.rule_key = matches.rule_key
    and not matches.is_anchor
inner join
    {{ ref("int_recs__popularity") }} as popularity
    on rules.window_key = popularity.window_key
    and matches.product_key = popularity.product_key
semi join
    {{ ref("int_recs__product_status") }} as known
    on rules.window_key = known.window_key
    and matches.product_key = known.product_key
