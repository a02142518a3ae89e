-- One row per simulated product. A larger catalogue repeats the seed's kinds of product in further
-- collections, each under a made-up brand and at its own prices.
with
    kinds as (select * from {{ ref("demo_recs__kinds") }}),

    numbers as (
        select * from range(1, {{ var("recs_demo_products") }} + 1) as numbers(product_number)
    ),

    placed as (
        select
            numbers.product_number,
            cast((numbers.product_number - 1) % sizes.kind_count + 1 as int) as kind_number,
            cast(
                floor((numbers.product_number - 1) / sizes.kind_count) as int
            ) as collection_number,
            {{ recs_demo_hash("product", "numbers.product_number") }} as product_hash
        from numbers
        cross join (select count(*) as kind_count from kinds) as sizes
    ),

    branded as (
        select
            *,
            -- Three syllables of eleven give 1,331 brands, enough for 100,000 products.
            substr(
                'BelCorDalFenHalKelLorMarNorTalVer',
                collection_number % 11 * 3 + 1,
                3
            ) || substr(
                'abedikolumanesitovural', cast(floor(collection_number / 11) as int) % 11 * 2 + 1, 2
            )
            || substr(
                'tonleyianoraettwinsonadeinobyeard',
                cast(floor(collection_number / 121) as int) % 11 * 3 + 1,
                3
            ) as brand
        from placed
    )

select
    'P' || cast(1000000 + branded.product_number as string) as product_id,
    case
        when branded.collection_number = 0
        then kinds.kind_name
        else branded.brand || ' ' || kinds.kind_name
    end as product_name,
    kinds.category,
    kinds.subcategory,
    case
        when branded.collection_number = 0
        then kinds.unit_price
        else
            floor(kinds.unit_price * (14 + 12 * {{ recs_demo_draw("product_hash", "price") }}))
            / 20e0
    end as unit_price,
    kinds.is_consumable,
    kinds.last_day >= 546 as is_available,
    {{ recs_demo_time("kinds.first_day") }} as launched_at,
    branded.kind_number,
    branded.collection_number,
    kinds.first_day,
    kinds.last_day
from branded
inner join kinds on branded.kind_number = kinds.kind_number
