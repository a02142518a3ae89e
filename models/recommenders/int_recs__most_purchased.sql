-- One row per window and much-bought product, whatever the context: the sessions that bought it.
select
    sessions.window_key,
    {{ recs_shop_cue() }} as cue_key,
    session_products.product_key,
    count(*) as score,
    'shop_best_seller' as reason
from {{ ref("int_recs__session_products") }} as session_products
inner join
    {{ ref("int_recs__window_groups") }} as sessions
    on session_products.group_key = sessions.group_key
where
    session_products.is_purchased and {{ recs_is_run_in("sessions.window_key", "most_purchased") }}
group by sessions.window_key, session_products.product_key
-- One more than a list holds, as the context is left out. rank() leaves ties to the scorer.
qualify
    rank() over (partition by sessions.window_key order by score desc)
    <= {{ var("recs_product_page_length") }} + 1
