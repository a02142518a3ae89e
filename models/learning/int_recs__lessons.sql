-- One row per window that lists are made in, lesson and product. A lesson is one of the window's
-- last groups, which its teacher has not seen, split as a test case is.
with
    sampled as (
        select
            windows.window_key,
            windows.teacher_window_key,
            kept.group_key,
            kept.group_id,
            -- Per-product lists and guests have no history. Where regulars have bought everything
            -- popular, weights learned only beside their history would never offer it.
            case
                when {{ recs_stable_hash("'guest|' || kept.group_id") }} % 2 = 0
                then kept.customer_key
            end as customer_key
        from {{ ref("int_recs__kept_groups") }} as kept
        inner join
            {{ ref("int_recs__windows") }} as windows on {{ recs_is_in_window("kept", "windows") }}
        inner join
            {{ ref("int_recs__windows") }} as teachers
            on windows.teacher_window_key = teachers.window_key
        where kept.group_size > 1 and kept.started_on > teachers.ends_on
        qualify
            row_number() over (
                partition by windows.window_key order by md5(kept.group_id), kept.group_id
            )
            <= {{ recs_most_lessons() }}
    )

select
    sampled.window_key,
    sampled.teacher_window_key,
    sampled.group_key as lesson_key,
    sampled.customer_key,
    members.product_key,
    (
        {{
            recs_test_place(
                "sampled.window_key, sampled.group_key",
                "sampled.group_id",
                "members",
                "products.product_id",
            )
        }} = 1
    )
    = (members.signal = 'view') as is_context
from sampled
inner join {{ ref("int_recs__group_products") }} as members on sampled.group_key = members.group_key
left join {{ ref("int_recs__products") }} as products on members.product_key = products.product_key
