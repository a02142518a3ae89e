-- One row per product whose name says what it is: the word, or two, that say so. docs/lists.md has
-- an example.
with
    sightings as (
        select product_key, false as is_display, cast(ordered_at as date) as seen_on, unit_price
        from {{ ref("int_recs__order_lines") }}
        union all
        select product_key, true, cast(occurred_at as date), unit_price
        from {{ ref("int_recs__events") }}
    ),

    products as (select * from {{ ref("int_recs__products") }}),

    -- Later prices would move a product between kinds, and let held-out days into evaluation.
    first_prices as (
        select product_key, is_display, seen_on, min(unit_price) as unit_price
        from sightings
        where
            unit_price > 0
            and product_key in (select product_key from products where catalogue_price is null)
            and (select count(*) from products where subcategory is null) > 0
        group by product_key, is_display, seen_on
    ),

    prices as (
        select
            products.product_key,
            products.subcategory,
            ln(nullif(coalesce(products.catalogue_price, first_prices.unit_price), 0)) as log_price
        from products
        left join first_prices on products.product_key = first_prices.product_key
        qualify
            row_number() over (
                partition by products.product_key
                order by first_prices.seen_on, first_prices.is_display
            )
            = 1
    ),

    spelt as (
        select * from {{ ref("int_recs__product_words") }} where not {{ recs_is_looks("word") }}
    ),

    -- Candles are of one kind with a candle.
    singular as (
        select
            spelt.product_key, coalesce(known.word, spelt.word) as word, min(spelt.place) as place
        from spelt
        left join (select distinct word from spelt) as known on spelt.word = known.word || 's'
        group by all
    ),

    words as (
        select
            product_key,
            word,
            lag(word) over (partition by product_key order by place) as earlier_word,
            place = max(place) over (partition by product_key) as is_last
        from singular
    ),

    terms as (
        select words.product_key, words.word, words.is_last, words.word as term
        from words
        union all
        select product_key, word, is_last, earlier_word || ' ' || word
        from words
        where earlier_word is not null
    ),

    shop as (select nullif(round(var_pop(log_price), 9), 0) as variance from prices),

    -- Things of one kind cost about the same, while a pattern is printed on cheap and dear things
    -- alike. Two imagined products with the shop's own spread keep a rare word from looking even.
    spreads as (
        select
            terms.*,
            prices.subcategory,
            prices.log_price - avg(prices.log_price) over carriers as price_gap,
            shop.variance,
            count(*) over carriers as carrier_count,
            (sum(cast(terms.is_last as int)) over carriers + 0.25e0)
            / (count(*) over carriers + 1) as last_share,
            (
                count(prices.log_price) over carriers
                * var_pop(prices.log_price) over carriers
                / shop.variance
                + 2
            )
            / (count(prices.log_price) over carriers + 1) as spread
        from terms
        inner join prices on terms.product_key = prices.product_key
        cross join shop
        window carriers as (partition by terms.term)
    ),

    fits as (
        select
            *,
            round(
                coalesce(
                    - ln(spread) - coalesce(price_gap * price_gap / (4 * spread * variance), 0),
                    0.7e0 * last_share
                )
                + 0.5e0 * ln(last_share + 0.1e0)
                -- In "bottle cage", both may be kinds, and the last is the thing.
                + 0.9e0 * cast(is_last as int) * last_share * last_share
                + 0.3e0 * ln(carrier_count),
                8
            ) as fit
        from spreads
        where carrier_count > 1
    ),

    first_choices as (
        select
            *, first_value(term) over (partition by product_key order by fit desc, term) as choice
        from fits
    ),

    -- A word such as "heart" loses to another in most of the names that hold it.
    nouns as (
        select *
        from first_choices
        qualify
            fit >= 0.7e0
            and {{ recs_share("contains(' ' || choice || ' ', ' ' || word || ' ')") }} over (
                partition by term
            )
            >= 0.4e0
    )

-- A wall clock is a clock, if clocks are a kind.
select
    product_key,
    case
        when bool_or(term = word) over (partition by product_key, word) then word else term
    end as kind,
    is_last as ends_name
from nouns
where subcategory is null
qualify row_number() over (partition by product_key order by fit desc, term) = 1
