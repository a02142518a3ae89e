"""The lists that the report's search holds: as many products' as fit in the page."""

from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from recs.marts import Marts

MAX_ANCHORS = 20_000
MAX_LIST_BYTES = 8_000_000

# The products that others' lists point to most come first, so they are the ones that fit.
SHOWN = """
    create or replace temp table shown as
    with
        mentions as (select product_id, count(*) as n from recs__recommendations group by all),
        anchors as (
            select product_id, row_number() over (order by n desc nulls last, product_id) as place
            from recs__products left join mentions using (product_id)
            where product_id in (select anchor_id from recs__recommendations)
            qualify place <= ?
        ),
        slots as (from recs__recommendations where anchor_id in (select product_id from anchors)),
        products as (
            select product_id, product_name, row_number() over (order by place, product_id) - 1 as n
            from recs__products left join anchors using (product_id)
            where place is not null or product_id in (select product_id from slots)
        ),
        lists as (
            select
                anchor_id as product_id,
                string_agg(
                    list_position(?, placement || ' ' || reason) - 1 || ':' || n,
                    ' ' order by placement, position
                ) as slots
            from slots inner join products using (product_id)
            group by anchor_id
        )
    from products left join lists using (product_id)
"""


def searchable_lists(marts: Marts) -> dict[str, Any]:
    """As many products' lists as fit, as JSON. A product is [id, name, slots], and a slot is
    "kind:product", where both are positions in their arrays."""
    kinds = [
        row["kind"]
        for row in marts.rows(
            "select distinct placement || ' ' || reason as kind "
            "from recs__recommendations order by kind"
        )
    ]
    (total,) = marts.rows("select count(distinct anchor_id) as n from recs__recommendations")
    shown = min(total["n"], MAX_ANCHORS)
    while True:
        marts.connection.execute(SHOWN, [shown, kinds])
        products = marts.connection.execute(
            "select product_id, product_name, slots from shown order by n"
        ).fetchall()
        data = htmlsafe_json_dumps(
            {"kinds": kinds, "products": products}, ensure_ascii=False, separators=(",", ":")
        )
        if len(data.encode()) <= MAX_LIST_BYTES:
            return {"json": data, "shown": shown, "total": total["n"]}
        shown //= 2
