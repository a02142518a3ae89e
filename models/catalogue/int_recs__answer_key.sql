-- One row per order and product of a simulated shop: why it was bought.
{{
    config(
        post_hook="{{ recs_check_words('answer_key', 'origin', ['seed', 'base', 'repeat', 'complement']) }}"
    )
}}

select
    answers.order_id,
    products.product_key,
    -- Two rows for one product are rare; the first in the alphabet stands.
    min({{ recs_tidy_word("answers.origin") }}) as origin
from {{ ref("stg_recs__answer_key") }} as answers
inner join {{ ref("int_recs__product_keys") }} as products on answers.product_id = products.given_id
where answers.set_aside_reason is null and products.product_key is not null
group by answers.order_id, products.product_key
