"""The files that Shopify and WooCommerce import.

A row replaces a product's list in the shop, and a blank cell clears it. So a product has a row if
it has a list now, or had one from us before.
"""

import glob
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from recs.marts import Marts, Row, last_build
from recs.sql import quoted
from recs.writing import CSV, FORMULA, copy

MEMORY = "kept_recs__imports"
METAFIELD = (
    "{} products (product.metafields.shopify--discovery--product_recommendation.{}_products)"
)


@dataclass(frozen=True)
class System:
    name: str
    ids: str
    """A query for product_id, its `key` in the file, and its `mention` in another's list."""
    rows: str
    """A query for the file's other columns and its order, given `lists` with their `key`."""
    separator: str = ", "
    longest: int = -1


def _is_harmless(cell: str) -> str:
    """An importer may keep a guarding apostrophe, so what would need one is left out."""
    return (
        f"(not regexp_matches({cell}, {FORMULA}) or regexp_full_match({cell}, '[+-][0-9][0-9.,]*'))"
    )


OPTIONS = ", ".join(
    f'cells[{3 * number + place + 1}] as "Option{number + 1} {part}"'
    for number in range(3)
    for place, part in enumerate(("Name", "Value", "Linked To"))
)

# Shopify takes a row at its word: an unknown handle makes a new product, and the title and options
# replace the product's own. So these come from its own export, for every variant.
SHOPIFY = System(
    "Shopify",
    f"""
    select distinct product_id, handle as key, handle as mention
    from recs__shopify_variants
    where {_is_harmless("handle")}""",
    f"""
    select handle as "Handle", title as "Title", {OPTIONS}, list as {{column}}
    from (
        select *, from_json(options, '["varchar"]') as cells
        from recs__shopify_variants
        qualify row_number = min(row_number) over (partition by handle, options)
    )
    inner join lists on handle = key
    qualify bool_and(
        title is not null
        and cells[1] is not null
        and list_bool_and(list_transform([title] || cells, lambda cell: {_is_harmless("cell")}))
    ) over (partition by handle)
    order by handle, row_number""",
    separator="; ",
    longest=10,
)

# Its products export, where that is the catalogue, says what each product is called there.
WOOCOMMERCE_IDS = """
    select product_id, if(count(woocommerce_id) over () > 0, {}, product_id) as key
    from recs__products"""
BY_SKU = System(
    "WooCommerce",
    rf"""
    select *, replace(key, ',', '\,') as mention
    from ({WOOCOMMERCE_IDS.format("woocommerce_sku")})
    where {_is_harmless("key")} and not regexp_full_match(key, 'id:[0-9]+')""",
    'select key as "SKU", list as {column} from lists order by key',
)
BY_ID = System(
    "WooCommerce",
    f"""
    select *, 'id:' || key as mention
    from ({WOOCOMMERCE_IDS.format("woocommerce_id")})
    where regexp_full_match(key, '[1-9][0-9]*')""",
    'select key as "ID", list as {column} from lists order by key',
)


@dataclass(frozen=True)
class ImportFile:
    name: str
    system: System
    column: str
    placement: str

    def lists(self) -> str:
        return f"""
            select
                anchors.key,
                array_to_string(
                    list(others.mention order by position)[:{self.system.longest}],
                    '{self.system.separator}'
                ) as list
            from recs__recommendations as slots
            inner join ({self.system.ids}) as anchors on slots.anchor_id = anchors.product_id
            inner join ({self.system.ids}) as others on slots.product_id = others.product_id
            where placement = {quoted(self.placement)} and not ends_with(reason, 'best_seller')
            group by anchors.key"""

    def rows(self, lists: str) -> str:
        column = quoted(self.column, '"')
        return f"with lists as ({lists}) {self.system.rows.replace('{column}', column)}"

    def listed_count(self, marts: Marts) -> int:
        """The products that the file gives a list."""
        (row,) = marts.rows(f"select count(distinct #1) as n from ({self.rows(self.lists())})")
        return int(row["n"])


def import_files(marts: Marts) -> list[ImportFile]:
    added = marts.build["import_placement"]
    has_views = marts.rows("from recs__recommendations where placement = 'product_page' limit 1")
    related = "product_page" if has_views else "alternatives"
    return [
        *(
            ImportFile(
                f"shopify_{kind}_products.csv", SHOPIFY, METAFIELD.format(kind.title(), kind), of
            )
            for kind, of in (("complementary", added), ("related", related))
        ),
        ImportFile("woocommerce_cross_sells.csv", BY_SKU, "Cross-sells", added),
        ImportFile("woocommerce_cross_sells_by_id.csv", BY_ID, "Cross-sells", added),
        ImportFile("woocommerce_upsells.csv", BY_SKU, "Upsells", "alternatives"),
        ImportFile("woocommerce_upsells_by_id.csv", BY_ID, "Upsells", "alternatives"),
    ]


def _written_before(marts: Marts, file: ImportFile, folder: Path, earlier: Row) -> Iterator[str]:
    """Queries for the keys that this shop's file has held: by the database, and by the last file,
    since either may be new."""
    shop_id = marts.build["shop_id"]
    if MEMORY in marts.tables:
        yield (
            f"select key from {marts.tables[MEMORY]} "
            f"where shop_id = {quoted(shop_id)} and file = {quoted(file.name)}"
        )
    path = folder / file.name
    if path.is_file() and earlier.get("is_simulated", False) == marts.build["is_simulated"]:
        source = (
            quoted(glob.escape(str(path))) + ", header = true, all_varchar = true, quote = '\"'"
        )
        keys = f"select #1 as key from read_csv({source}) where #1 is not null"
        is_known = f"from ({keys}) semi join ({file.system.ids}) using (key) limit 1"
        if earlier.get("shop_id") == shop_id or marts.rows(is_known):
            yield keys


def write_import_files(marts: Marts, folder: Path, draft: Path) -> str:
    execute, shop_id = marts.connection.execute, marts.build["shop_id"]
    execute("create or replace temp table written (file text, key text)")
    counts, files, earlier = [], import_files(marts), last_build(folder)
    for file in files:
        written = _written_before(marts, file, folder, earlier)
        keys = " union ".join(["select '' where false", *written])
        execute(f"""
            create or replace temp table file_lists as
            from ({file.lists()}) full join ({keys}) as earlier(key) using (key)""")
        execute(f"create or replace temp table file_rows as {file.rows('from file_lists')}")
        copy(marts, "from file_rows", draft / file.name, CSV)
        execute(
            f"""insert into written select {quoted(file.name)}, key
            from ({keys} union select #1 from file_rows) as keys(key)"""
        )
        column = quoted(file.column, '"')
        ((listed, cleared),) = execute(f"""
            select
                count(distinct #1) filter ({column} is not null),
                count(distinct #1) filter ({column} is null)
            from file_rows""").fetchall()
        if listed or cleared:
            counts.append(
                f"  {file.name}: {listed:,} lists" + (f", {cleared:,} cleared" if cleared else "")
            )
    if marts.home:
        memory = f"{marts.home}.{MEMORY}"
        execute(f"create table if not exists {memory} (shop_id text, file text, key text)")
        execute(f"delete from {memory} where shop_id in (?, 'demo')", [shop_id])
        execute(f"insert into {memory} select ?, * from written", [shop_id])
    handles = "select distinct handle as key, '' as list from recs__shopify_variants"
    every = next(file for file in files if file.system is SHOPIFY).rows(handles)
    ((handle_count, unsafe_count, example),) = execute(f"""
        select count(*), count(*) filter (safe is null), min(key) filter (safe is null)
        from ({handles}) left join (select distinct #1 as safe from ({every})) on key = safe
    """).fetchall()
    if not handle_count:
        counts.append("  Shopify's files are empty without its products export as recs_products.")
    elif unsafe_count:
        counts.append(
            f"  Shopify's files leave out {unsafe_count:,} products, such as {example}: a title or "
            "option is missing, or looks like a formula."
        )
    return "\n".join(counts)
