-- One row per outside model, protocol, anchor and product: its score.
{{
    config(
        post_hook=[
            "{{ recs_check_words('challengers', 'protocol', ['basket', 'session']) }}",
            "{{ recs_check_challengers() }}",
        ]
    )
}}

select
    {{ recs_trim("lists.model") }} as model,
    {{ recs_tidy_word("lists.protocol") }} as protocol,
    anchors.product_key as anchor_key,
    products.product_key,
    max(lists.score) as score
from {{ ref("stg_recs__challengers") }} as lists
inner join {{ ref("int_recs__product_keys") }} as anchors on lists.anchor_id = anchors.given_id
inner join {{ ref("int_recs__product_keys") }} as products on lists.product_id = products.given_id
where lists.set_aside_reason is null and anchors.product_key <> products.product_key
group by all
