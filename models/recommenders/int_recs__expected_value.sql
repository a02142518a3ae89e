-- One row per window, anchor and product of another kind: the extra sales to expect from one order
-- of the anchor. It is the chance of the product, by blend, times what such a sale is worth.
with
    -- Votes only compare products. This turns them into shares of the anchor's orders.
    scales as (
        select
            window_key,
            coalesce(
                nullif(round(sum(pair_weight) / nullif(sum(vote * group_weight), 0), 6), 0), 1
            ) as scale
        from {{ ref("int_recs__votes") }}
        group by all
    )

select
    worths.window_key,
    worths.anchor_key as cue_key,
    worths.product_key,
    scales.scale * worths.vote * worths.worth as score,
    worths.reason,
    coalesce(nullif(worths.worth, 0), 1) as worth
from {{ ref("int_recs__worths") }} as worths
left join scales on worths.window_key = scales.window_key
where {{ recs_is_run_in("worths.window_key", "expected_value") }}
qualify
    {{ recs_rank("worths.window_key, worths.anchor_key") }} <= case
        when worths.pair_count > 0
        then {{ recs_vote_count() }}
        else 3 * {{ var("recs_list_length") }}
    end
