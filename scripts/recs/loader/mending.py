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


def mend_discount_rates(connection: DuckDBPyConnection, table: str, is_percent: bool) -> list[str]:
    """A discount is an amount, unless it is in percent or every one is a fraction."""
    ((largest,),) = connection.execute(f"select max(abs(discount)) from {table}").fetchall()
    if not largest or not (is_percent or largest < 1):
        return []
    whole = 100 if largest >= 1 else 1
    connection.execute(f"""
        update {table} set discount = discount / {whole} * unit_price * coalesce(quantity, 1)
        where discount != 0
    """)
    return ["The discount is a rate, not an amount."]
