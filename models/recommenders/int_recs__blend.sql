-- One row per window, anchor and product: the anchor's best votes. docs/methods.md explains them.
select
    votes.window_key,
    votes.anchor_key as cue_key,
    votes.product_key,
    votes.vote as score,
    {{ recs_vote_reason("votes", "kind_links") }} as reason
from {{ ref("int_recs__votes") }} as votes
left join
    {{ ref("int_recs__kind_links") }} as kind_links
    on votes.window_key = kind_links.window_key
    and votes.anchor_family_key = kind_links.anchor_family_key
    and votes.family_key = kind_links.family_key
-- What was never seen with the anchor only has to fill its own list.
qualify
    {{ recs_rank("votes.window_key, votes.anchor_key", "votes.vote", "votes.popularity_rank") }}
    <= case
        when votes.pair_count > 0
        then {{ recs_vote_count() }}
        else least({{ recs_vote_count() }}, {{ recs_longest_list() }} + 2)
    end
