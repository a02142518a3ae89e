{#-
    The one ranker. A request is some products and perhaps a customer, put to a run. This file makes
    requests, and the five steps in this folder turn them into lists. models/lists/ and
    models/evaluation/ each hold a thin model for every step, so that the nightly run can skip
    evaluation. Hosts reach the steps through the cart macro, so they read no var and qualify every
    name.

    `requests` has the columns run_key, request_key, role, cue_key and least_score, which where it is
    known is a score that a full list is sure to reach. The roles are:
    customer     exactly one row a request; the cue is null for a guest
    anchor       a product that the list is for
    just_bought  a product that the list must leave out, with all that it would rule out as an anchor
    owned        a product that the list must only leave out
-#}
{#-
    What customers' histories offer in the runs that `is_wanted` picks. The score is added to the
    product's, and the total is then raised by the share `boost`; -1 leaves the product out.
-#}
{% macro recs_personal_offers(is_wanted, customers=none) %}
    with
        runs as (select * from {{ ref("int_recs__runs") }} where is_ranked and {{ is_wanted }}),

        offers as (
            select run_key, cue_key as customer_key, product_key, score, 0e0 as boost
            from ({{ recs_run_scores(["customer"], "runs") }}) as scores

            union all

            select runs.run_key, habits.customer_key, habits.product_key, habits.score, habits.boost
            from {{ ref("int_recs__habits") }} as habits
            inner join runs on habits.window_key = runs.window_key
            where runs.has_history

            union all

            select runs.run_key, owned.customer_key, owned.product_key, 0e0, -1e0
            from {{ ref("int_recs__customer_products") }} as owned
            inner join runs on owned.window_key = runs.window_key
            where runs.skips_owned
        )

    select
        offers.run_key,
        offers.customer_key,
        offers.product_key,
        shelf.popularity_rank,
        shelf.kind_key,
        offers.score * shelf.weight as score,
        runs.is_summed,
        offers.boost
    from offers
    left join runs on offers.run_key = runs.run_key
    left join
        {{ ref("int_recs__shelf") }} as shelf
        on offers.run_key = shelf.run_key
        and offers.product_key = shelf.product_key
    where
        coalesce(shelf.weight, 0) > 0
        {% if customers %}
            and offers.customer_key in (select customer_key from {{ customers }})
        {% endif %}
{% endmacro %}

{#-
    Requests for the placements that are sent to customers. `customers` has run_key, request_key and
    the columns of int_recs__customers.
-#}
{% macro recs_customer_requests(customers, personal_offers) %}
    {% set with_last_order -%}
        select customers.*
        from {{ customers }} as customers
        where customers.run_key in (select run_key from {{ ref("int_recs__runs") }} where asked_with = 'last_order')
    {%- endset %}
    select
        run_key,
        request_key,
        'customer' as role,
        customer_key as cue_key,
        cast(null as double) as least_score
    from ({{ with_last_order }}) as customers

    union all

    select customers.run_key, customers.request_key, 'anchor', last_order.product_key, null
    from ({{ with_last_order }}) as customers
    inner join
        {{ ref("int_recs__group_products") }} as last_order
        on customers.last_group_key = last_order.group_key

    union all

    -- What gets used up may be offered again. A durable that the customer owns may not, nor for a
    -- while may another like it.
    select
        customers.run_key,
        customers.request_key,
        case
            when {{ recs_days_between("history.last_on", "customers.last_on") }} < 90
            then 'just_bought'
            else 'owned'
        end,
        history.product_key,
        null
    from ({{ with_last_order }}) as customers
    inner join
        {{ ref("int_recs__customer_products") }} as history
        on customers.window_key = history.window_key
        and customers.customer_key = history.customer_key
    left join
        {{ ref("int_recs__product_status") }} as status
        on history.window_key = status.window_key
        and history.product_key = status.product_key
    where not status.is_consumable

    union all

    -- With nothing to be reminded of, a customer gets no list, and so no pin either.
    select customers.run_key, customers.request_key, 'customer', customers.customer_key, null
    from {{ customers }} as customers
    semi join
        {{ personal_offers }} as offers
        on customers.run_key = offers.run_key
        and customers.customer_key = offers.customer_key
    where
        customers.run_key
        in (select run_key from {{ ref("int_recs__runs") }} where asked_with = 'customer')
{% endmacro %}

{#-
    Requests for `carts`, which has request_key, customer_id and a product_key that is null where the
    product is unknown. `runs` is a query for the run keys to ask.
-#}
{% macro recs_cart_requests(carts, runs) %}
    select
        runs.run_key,
        carts.request_key,
        'customer' as role,
        -- A cart that two customers have used shows neither's history.
        case
            when min(carts.customer_id) = max(carts.customer_id)
            then {{ recs.recs_customer_key("max(carts.customer_id)") }}
        end as cue_key,
        cast(null as double) as least_score
    from {{ carts }} as carts
    cross join ({{ runs }}) as runs
    group by runs.run_key, carts.request_key

    union all

    select distinct runs.run_key, carts.request_key, 'anchor', carts.product_key, null
    from {{ carts }} as carts
    cross join ({{ runs }}) as runs
    where carts.product_key is not null
{% endmacro %}
