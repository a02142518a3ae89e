"""Faults of exported files, mended in a loaded table. What is returned is notes for the summary."""

import html

from duckdb import DuckDBPyConnection

from recs.loader.layouts import Layout

LABELS = ("product_name", "category", "subcategory")


def mend_overlaps(
    connection: DuckDBPyConnection, table: str, layout: Layout, file_count: int
) -> list[str]:
    """Orders or sessions in two files are copies if those agree on most of their lines. If not,
    and it is more than a cut between files, each is from a till with numbers of its own."""
    if not layout.visit or not layout.line or file_count < 2:
        return []
    group, time = layout.visit
    visit = f"hash({group}, cast({time} as date))"
    line = f"hash({visit}, {', '.join(layout.line)})"
    connection.execute(f"""
        create or replace temp table recs_shared as
        select
            {visit} as visit,
            {line} as line,
            min(file_number) as first_file,
            max(file_number) as last_file
        from {table}
        where {group} is not null and {visit} in (
            select {visit} from {table} group by all having min(file_number) < max(file_number)
        )
        group by all
    """)
    ((visit_count, twin_share),) = connection.execute(
        "select count(distinct visit), avg(cast(first_file < last_file as int)) from recs_shared"
    ).fetchall()
    if visit_count and twin_share >= 0.5:
        connection.execute(f"""
            update {table} set set_aside_reason = 'also in a later file'
            from recs_shared where {line} = line and file_number < last_file
        """)
        return [
            f"The files overlap in {visit_count:,} {group.removesuffix('_id')}s, which count once."
        ]
    if visit_count >= file_count and "store_id" in layout.line:
        connection.execute(f"""
            update {table} set store_id = concat(store_id, ' file ', file_number)
            where {visit} in (select visit from recs_shared)
        """)
        return ["The files use the same order numbers for different orders, which are kept apart."]
    return []


def mend_entities(connection: DuckDBPyConnection, table: str, names: list[str]) -> None:
    """Web shops export a name as HTML has it, with &quot; for a quote."""
    for name in (name for name in LABELS if name in names):
        query = f"select distinct {name} from {table} where {name} like '%&%;%'"
        if escaped := [text for (text,) in connection.execute(query).fetchall()]:
            connection.execute(
                f"""update {table} set {name} = plain
                from (select unnest(?) as escaped, unnest(?) as plain) where {name} = escaped""",
                [escaped, [html.unescape(html.unescape(text)) for text in escaped]],
            )


def mend_blank_ids(connection: DuckDBPyConnection, table: str) -> list[str]:
    """A line with a name and no product id takes the name's id elsewhere, or else the name."""
    is_blank = "coalesce(trim(product_id), '') = '' and trim(product_name) != ''"
    if not connection.execute(f"from {table} where {is_blank} limit 1").fetchall():
        return []
    ((count,),) = connection.execute(f"""
        update {table} set product_id = coalesce(usual_id, name)
        from (
            select product_name as name, min(nullif(trim(product_id), '')) as usual_id
            from {table} group by all
        )
        where {is_blank} and product_name = name and order_id is not null
    """).fetchall()
    return [f"{count:,} lines have no product id, and go by their name."] if count else []
