-- One row per simulated view, cart or purchase event in the shop's last 91 days. docs/methods.md
-- tells
-- the story that this follows.
with
    tickets as (select * from {{ ref("demo_recs__tickets") }}),

    -- Counted from 0 and trimmed, because an empty range differs between engines.
    numbers as (
        select * from range(0, {{ var("recs_demo_sessions") }} + 1) as numbers(session_number)
    ),

    hashed as (
        select
            *,
            {{ recs_demo_hash("session", "session_number") }} as session_hash,
            case
                when session_number % 100 = 37
                then 'flagged bot'
                when session_number % 200 = 71
                then 'crawler'
                else 'person'
            end as visitor
        from numbers
        where session_number > 0
    ),

    sessions as (
        select
            hashed.*,
            -- The last session starts early enough to end on the last day.
            455
            + (session_number - 1)
            * 90.9e0
            / greatest({{ var("recs_demo_sessions") }}, 1) as session_day,
            cast(
                case
                    visitor
                    when 'crawler'
                    then 100
                    when 'flagged bot'
                    then 12
                    else least(ceil(-1.8e0 * ln({{ recs_demo_draw("session_hash", "views") }})), 25)
                end as int
            ) as view_count,
            kinds.kind_name,
            kinds.category,
            kinds.subcategory
        from hashed
        inner join
            tickets
            on tickets.pool = 'view'
            and {{ recs_demo_ticket(recs_demo_draw("session_hash", "kind")) }} = tickets.ticket
        inner join {{ ref("demo_recs__kinds") }} as kinds on tickets.kind_number = kinds.kind_number
    ),

    numbered_views as (
        select *, {{ recs_unnest(recs_sequence(1, "view_count")) }} as view_number from sessions
    ),

    -- The first view draws from the session's hash, so it lands on the kind chosen above.
    hashed_views as (
        select
            *,
            case
                when view_number = 1
                then session_hash
                else {{ recs_demo_scramble("session_hash + view_number", "view") }}
            end as view_hash
        from numbered_views
    ),

    moves as (
        select
            *,
            case
                when view_number = 1 or visitor <> 'person'
                then 'view'
                when {{ recs_demo_draw("view_hash", "move") }} < 0.35e0
                then 'subcategory ' || subcategory
                when {{ recs_demo_draw("view_hash", "move") }} < 0.55e0
                then 'companions of ' || kind_name
                when {{ recs_demo_draw("view_hash", "move") }} < 0.75e0
                then 'category ' || category
                else 'view'
            end as pool,
            case
                when visitor = 'person' and {{ recs_demo_draw("view_hash", "stays") }} < 0.7e0
                then session_hash
                else view_hash
            end as collection_hash
        from hashed_views
    ),

    -- An outer join keeps the planner from pairing each view with every collection first.
    wanted as (
        select
            moves.*,
            tickets.kind_number,
            {{
                recs_demo_collection(
                    recs_demo_draw("collection_hash", "collection"), "tickets.collection_count"
                )
            }} as collection_number
        from moves
        left join
            tickets
            on moves.pool = tickets.pool
            and {{ recs_demo_ticket(recs_demo_draw("view_hash", "kind")) }} = tickets.ticket
    ),

    views as (
        select
            wanted.*,
            products.product_id,
            case
                when visitor <> 'person' or {{ recs_demo_draw("view_hash", "cart") }} > 0.16e0
                then 1
                when {{ recs_demo_draw("session_hash", "checks out") }} > 0.45e0
                then 2
                else 3
            end as step_count
        from wanted
        left join
            {{ ref("demo_recs__products") }} as products
            on wanted.kind_number = products.kind_number
            and wanted.collection_number = products.collection_number
            and wanted.session_day between products.first_day and products.last_day
    ),

    steps as (
        select *, {{ recs_unnest(recs_sequence(1, "step_count")) }} as step_number
        from views
        where product_id is not null
    )

select
    'S' || cast(session_number as string) as session_id,
    product_id,
    case step_number when 1 then 'view' when 2 then 'cart' else 'purchase' end as event_type,
    {{ recs_demo_time("session_day") }} + case
        when step_number = 3 then view_count * 60 + 120 else view_number * 60 + step_number * 20
    end
    * interval '1' second as occurred_at,
    case
        when visitor = 'person' and {{ recs_demo_draw("session_hash", "signed in") }} < 0.3e0
        then
            'C'
            || cast({{ recs_demo_customer(recs_demo_draw("session_hash", "customer")) }} as string)
    end as user_id,
    visitor = 'flagged bot' as is_bot
from steps
