-- One row per pool and ticket. A kind of product holds tickets in proportion to its weight, so a
-- weighted draw is one equality join however many draws there are.
with
    stocked as (
        select kind_number, count(*) as collection_count
        from {{ ref("demo_recs__products") }}
        group by kind_number
    ),

    kinds as (
        select
            kinds.*,
            stocked.collection_count,
            -- People browse for what they came for more than for what they add at the till.
            purpose_weight + (addon_weight + habit_weight) / 10e0 as view_weight
        from {{ ref("demo_recs__kinds") }} as kinds
        inner join stocked on kinds.kind_number = stocked.kind_number
    ),

    pools as (
        select *, 'seed' as pool, purpose_weight as weight
        from kinds
        union all
        select *, 'base', addon_weight
        from kinds
        union all
        select *, 'repeat', habit_weight
        from kinds
        union all
        select *, 'view', view_weight
        from kinds
        union all
        select *, 'category ' || category, view_weight
        from kinds
        union all
        select *, 'subcategory ' || subcategory, view_weight
        from kinds
        union all
        select kinds.*, 'companions of ' || links.anchor_name, links.take_rate * 100
        from kinds
        inner join
            {{ ref("demo_recs__kind_links") }} as links on kinds.kind_name = links.companion_name
        where {{ var("recs_demo_link_strength") }} > 0
    ),

    -- Whole numbers add up alike on every engine.
    weighed as (
        select *, cast(floor(weight * 10 + 0.5e0) as int) as points from pools where weight > 0
    ),

    -- In category order, so that nearby tickets are a taste.
    spans as (
        select
            *,
            sum(points) over (partition by pool order by category, kind_number) as points_so_far,
            sum(points) over (partition by pool) as pool_points
        from weighed
    ),

    bounds as (
        select
            *,
            {{ recs_demo_ticket("(points_so_far - points) / pool_points") }} as first_ticket,
            {{ recs_demo_ticket("points_so_far / pool_points") }} - 1 as last_ticket
        from spans
    )

select
    pool,
    kind_number,
    collection_count,
    {{ recs_unnest(recs_sequence("first_ticket", "last_ticket")) }} as ticket
from bounds
where first_ticket <= last_ticket
