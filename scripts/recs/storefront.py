"""Writes a storefront's JSON: each product's list, and what it needs to answer a cart itself."""

from pathlib import Path

from recs.marts import Marts

# Lists are gathered in memory, so a large catalogue goes a part at a time.
PRODUCTS_PER_QUERY = 50_000

SHOP = """
    with
        rules as (from recs__cart_rules where placement = $placement and anchor_id is null),
        products as (from recs__cart_products where placement = $placement)
    select
        max(popularity_rank) as product_count,
        json_object(
            'length', max(list_length),
            'bars_kinds', bool_or(is_without_substitutes),
            'caps', json_object('kind', max(kind_cap), 'brand', max(brand_cap)),
            'fillers', (
                select list_sort(
                    coalesce(list(json_array(product_id, step, score, rule = 'spare')), [])
                )
                from rules where rule in ('filler', 'spare')
            ),
            'pins', (
                select list_sort(
                    coalesce(list(json_array(step, product_id, rule_number, position)), [])
                )
                from rules where rule = 'pin'
            ),
            'variants', (
                select map(
                    coalesce(list(variant_id order by variant_id), []),
                    coalesce(list(product_id order by variant_id), [])
                )
                from products where variant_id != product_id
            )
        ) as json
    from products
"""

PRODUCTS = """
    with
        products as (
            select distinct product_id as anchor_id, popularity_rank, kind_number, brand_number
            from recs__cart_products
            where placement = $placement and popularity_rank between $first and $last
        ),
        placed as (
            select * replace (if(rule = 'member', product_id, anchor_id) as anchor_id)
            from recs__cart_rules
            where placement = $placement
        ),
        rules as (
            select
                anchor_id,
                list(json_array(product_id, step, score, is_summed, worth))
                    filter (rule = 'offer') as offers,
                list(json_array(step, product_id, rule_number, position))
                    filter (rule = 'pin') as pins,
                list(product_id) filter (rule = 'block') as blocks,
                list(product_id) filter (rule = 'substitute') as substitutes,
                list(json_array(rule_number, rule = 'only'))
                    filter (rule in ('only', 'never')) as fences,
                list(rule_number) filter (rule = 'member') as member_of
            from placed semi join products using (anchor_id)
            group by anchor_id
        )
    select
        to_json(anchor_id) || ':' || json_object(
            'rank', popularity_rank,
            'kind', kind_number,
            'brand', brand_number,
            'fences', list_sort(coalesce(fences, [])),
            'member_of', list_sort(coalesce(member_of, [])),
            'offers', list_sort(coalesce(offers, [])),
            'pins', list_sort(coalesce(pins, [])),
            'blocks', list_sort(coalesce(blocks, [])),
            'substitutes', list_sort(coalesce(substitutes, []))
        )
    from products left join rules using (anchor_id)
    order by popularity_rank
"""


LISTS = """
    select to_json(anchor_id) || ':' || to_json(list(product_id order by position))
    from recs__recommendations
    where placement = ?
    group by anchor_id
    order by anchor_id
"""


def write_storefront_files(marts: Marts, folder: Path) -> None:
    for name, write in (("carts", write_cart_file), ("products", write_product_file)):
        (folder / name).mkdir(parents=True)
        for row in marts.rows("select distinct placement from recs__cart_products"):
            write(marts, row["placement"], folder / name / f"{row['placement']}.json")


def write_product_file(marts: Marts, placement: str, path: Path) -> None:
    entries = (entry for (entry,) in marts.connection.execute(LISTS, [placement]).fetchall())
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")


def write_cart_file(marts: Marts, placement: str, path: Path) -> None:
    """docs/storefront.md gives the format, and the function that reads it."""
    query = marts.connection.execute
    ((count, shop),) = query(SHOP, {"placement": placement}).fetchall()
    with path.open("w", encoding="utf-8") as file:
        file.write(shop.removesuffix("}") + ',"products":{')
        for first in range(1, count + 1, PRODUCTS_PER_QUERY):
            part = {"placement": placement, "first": first, "last": first + PRODUCTS_PER_QUERY - 1}
            entries = ",\n".join(entry for (entry,) in query(PRODUCTS, part).fetchall())
            file.write(("\n" if first == 1 else ",\n") + entries)
        file.write("\n}}\n")
