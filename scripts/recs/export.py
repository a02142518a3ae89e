"""Exports the public tables as Parquet, the lists as CSV, and import files for storefronts."""

from collections.abc import Sequence
from pathlib import Path

from recs import privacy
from recs.marts import LIST_TABLES, Marts, replacing_files, run
from recs.sql import quoted
from recs.storefront import cart_placements, write_cart_file

# A spreadsheet runs a cell that starts like this as a formula.
FORMULA = r"'^(\s*[=+@-]|[\t\r\n])'"

LISTS = {
    "recommendations.csv": "from recs__recommendations order by placement, anchor_id, position",
    "customer_recommendations.csv": (
        "from recs__customer_recommendations order by placement, customer_id, position"
    ),
    "cart_recommendations.csv": (
        "from recs__cart_recommendations order by placement, cart_id, position"
    ),
}

# An empty cell would clear the list that a product has, so one with no complement gets no row.
# A row replaces the shop's own list, which a pair that may be chance is no reason to do.
COMPLEMENTS = """
    from recs__recommendations
    where placement = 'basket'
        and reason in ('complement', 'category_complement', 'challenger', 'pinned')
"""

# Shopify takes a row at its word: an unknown handle makes a new product, the title replaces the
# product's own, and a draft may become active. So only what the catalogue vouches for goes in, and
# no title that would have to be altered to be safe in a spreadsheet.
SHOPIFY = rf"""
    with handles as (
        from recs__products
        where is_in_catalogue
            and is_available is not false
            and product_name <> product_id
            and regexp_full_match(product_id, '[^\s,;=+@-][^\s,;]*')
            -- A handle is in lower case. The demo's ids stand in for handles, to show the format.
            and (product_id = lower(product_id) or (select is_simulated from recs__build))
    )
    select
        anchors.product_id as "Handle",
        anchors.product_name as "Title",
        array_to_string(list(lists.product_id order by lists.position)[:10], '; ')
            as "Complementary products (product.metafields.shopify--discovery--product_recommendation.complementary_products)"
    from ({COMPLEMENTS}) as lists
    inner join handles as anchors on lists.anchor_id = anchors.product_id
    where lists.product_id in (select product_id from handles)
        and not regexp_matches(anchors.product_name, {FORMULA})
    group by all
    order by "Handle"
"""  # noqa: E501

WOOCOMMERCE_BY_SKU = rf"""
    select
        anchor_id as "SKU",
        string_agg(replace(product_id, ',', '\,'), ', ' order by position) as "Cross-sells"
    from ({COMPLEMENTS})
    group by anchor_id
    order by anchor_id
"""

WOOCOMMERCE_BY_ID = f"""
    select
        anchor_id as "ID",
        string_agg('id:' || product_id, ', ' order by position) as "Cross-sells"
    from ({COMPLEMENTS})
    where regexp_full_match(anchor_id || ' ' || product_id, '[1-9][0-9]* [1-9][0-9]*')
    group by anchor_id
    order by anchor_id
"""

IMPORTS = {
    "shopify_complementary_products.csv": SHOPIFY,
    "woocommerce_cross_sells.csv": WOOCOMMERCE_BY_SKU,
    "woocommerce_cross_sells_by_id.csv": WOOCOMMERCE_BY_ID,
}


def copy(marts: Marts, query: str, path: Path, options: str) -> int:
    """Writes the query's rows to a file and counts them."""
    path.unlink(missing_ok=True)
    if privacy.holds_contacts(marts.connection, query):
        path.touch(privacy.OWNER_ONLY)
    target = quoted(path.resolve())
    (result,) = marts.rows(f"copy ({query}) to {target} ({options}, use_tmp_file false)")
    return int(result["Count"])


def copy_as_csv(marts: Marts, query: str, path: Path) -> int:
    """Like `copy`, with an apostrophe before any text that a spreadsheet would run."""
    cells = []
    for column in marts.rows(f"describe {query}"):
        name = quoted(column["column_name"], '"')
        guarded = f"if(regexp_matches({name}, {FORMULA}), '''' || {name}, {name}) as {name}"
        cells.append(guarded if column["column_type"] == "VARCHAR" else name)
    options = "format csv, header, force_quote *"
    return copy(marts, f"select {', '.join(cells)} from ({query})", path, options)


def write_exports(marts: Marts, output: Path) -> str:
    folders = {output / "lists": list(LIST_TABLES)}
    if marts.evaluation_tables:
        folders[output / "evaluation"] = marts.evaluation_tables
    about = f"Written by recs from build {marts.build['build_id']}.\n"
    if marts.build["is_simulated"]:
        about += "This is the simulated demo shop. No row describes a real sale.\n"

    carts = output / "lists" / "carts"
    cart_files = {carts / f"{name}.json": name for name in cart_placements(marts)}

    with replacing_files() as draft_of:
        for path, placement in cart_files.items():
            write_cart_file(marts, placement, draft_of(path))
        counts = {
            name: copy_as_csv(marts, query, draft_of(output / "lists" / name))
            for name, query in (LISTS | IMPORTS).items()
        }
        for folder, tables in folders.items():
            for table in tables:
                source = "from " + quoted(table, '"')
                copy(marts, source, draft_of(folder / f"{table}.parquet"), "format parquet")
            draft_of(folder / "about.txt").write_text(about, encoding="utf-8")

    # A storefront must not go on serving a placement that the shop no longer has.
    for path in set(carts.glob("*.json")) - cart_files.keys():
        path.unlink()

    shopify, woocommerce, _ = (counts[name] for name in IMPORTS)
    summary = [
        f"Exports: {' and '.join(map(str, folders))}",
        f"  Import files: {shopify:,} products for Shopify, {woocommerce:,} for WooCommerce.",
    ]
    if not woocommerce:
        summary.append("  They are empty because the basket list holds no proven complement.")
    if shopify < woocommerce:
        summary.append("  Shopify's file needs handles and titles from recs_products.")
    if not marts.evaluation_tables and (output / "evaluation").exists():
        summary.append(
            f"  {output / 'evaluation'} is from an earlier build, and was left as it is."
        )
    return "\n".join(summary)


def main(argv: Sequence[str] | None = None) -> int:
    return run(write_exports, __doc__, argv)
