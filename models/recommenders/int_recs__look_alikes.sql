-- One row per window, anchor and product that does the same job: the nearer in name and price, the
-- more viewed beside it and the better selling, the higher.
with
    votes as (
        select votes.*, coalesce(windows.view_window_key, windows.window_key) as view_window_key
        from {{ ref("int_recs__votes") }} as votes
        left join {{ ref("int_recs__windows") }} as windows on votes.window_key = windows.window_key
        where {{ recs_is_run_in("votes.window_key", "look_alikes") }}
    ),

    alike as (
        select votes.*, coalesce(kinds.kind_key = votes.family_key, false) as is_same_kind
        from votes
        left join {{ ref("int_recs__kinds") }} as kinds on votes.anchor_key = kinds.product_key
        left join
            {{ ref("int_recs__substitutes") }} as substitutes
            on votes.window_key = substitutes.window_key
            and votes.anchor_key = substitutes.anchor_key
            and votes.product_key = substitutes.product_key
        where kinds.kind_key = votes.family_key or substitutes.product_key is not null
    ),

    views as (
        select pairs.*
        from {{ ref("int_recs__pair_counts") }} as pairs
        where
            window_key
            in (select window_key from {{ ref("int_recs__windows") }} where signal = 'view')
    )

select
    alike.window_key,
    alike.anchor_key as cue_key,
    alike.product_key,
    -- Names alone mistake a matching mug for a teapot's like, so they count for much less.
    case when alike.is_same_kind then 1 else 0.1e0 end
    * (0.3e0 + alike.name_similarity)
    * exp(-2 * alike.price_gap)
    * power(popularity.current_share * (1 + coalesce(views.pair_weight, 0)), 0.25e0) as score,
    case when alike.is_same_kind then 'same_kind' else 'substitute' end as reason
from alike
left join
    {{ ref("int_recs__popularity") }} as popularity
    on alike.window_key = popularity.window_key
    and alike.product_key = popularity.product_key
left join
    views
    on alike.view_window_key = views.window_key
    and least(alike.anchor_key, alike.product_key) = views.low_key
    and greatest(alike.anchor_key, alike.product_key) = views.high_key
