"""Renders the public tables as one self-contained HTML page. Every figure comes from SQL."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from recs import charts
from recs.arguments import locations, run
from recs.imports import import_files
from recs.marts import Marts, Row, last_build, open_marts
from recs.output import FULL_REPORT, drafted
from recs.summary import FALLS, describe_build

MAX_ANCHORS = 20_000
MAX_LIST_BYTES = 8_000_000
SYMBOLS = {"GBP": "£", "EUR": "€", "USD": "$"}

EVALUATION = {
    "decisions": "from recs__decision",
    "splits": "from recs__run_summary order by protocol",
    "basket_models": (
        "from recs__model_comparison where protocol = 'basket' order by hit_rate desc, model"
    ),
    "session_models": (
        "from recs__model_comparison where protocol = 'session' order by hit_rate desc, model"
    ),
    "differences": "from recs__model_differences where is_against_best",
    "scores": "from recs__list_scores order by protocol, placement, served_as",
    "gains": "from recs__list_differences order by placement, rival",
    "slots": (
        "from recs__list_slots semi join recs__decision using (placement) "
        "where served_as = 'cart' order by position"
    ),
    "floors": "from recs__floor_sweep order by support_floor",
    "cold_start": "from recs__cold_start where case_count > 0 order by hit_rate desc, strategy",
    "learning_curve": "from recs__learning_curve order by history_count",
    "verdicts": "from recs__verdicts order by position",
    "design": "from recs__test_design order by position",
    "results": "from recs__test_results order by position",
    "test_products": "from recs__test_products order by product_name, product_id",
}

RECENT = "day > (select max(day) - 28 from recs__list_results)"
SLOT_RESULTS = f"""
    select
        placement,
        {{0}} as slot,
        sum(case_count) as case_count,
        round(sum(case_count * hit_rate)) / sum(case_count) as hit_rate,
        sum(impression_count) as impression_count,
        sum(click_count) as click_count,
        sum(order_count) as order_count
    from recs__slot_results
    where {RECENT}
    group by all
    order by placement, slot
"""
NIGHTLY = {
    "days": """
        from recs__list_results
        where day > (select max(day) - 90 from recs__list_results) order by placement, day""",
    "by_position": SLOT_RESULTS.format("position"),
    "by_reason": SLOT_RESULTS.format("reason"),
    "trials": """
        select trials.*, coalesce(product_name, product_id) as product_name
        from recs__exploration_results as trials left join recs__products using (product_id)
        order by last_day desc, coalesce(impression_count, case_count) desc, product_id, placement
        limit 20""",
    "audit": 'from recs__data_quality where row_count > 0 order by input, position, unit, "check"',
}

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


def number(value: float | None, pattern: str = ",.0f") -> str:
    return "–" if value is None else format(value, pattern)


def amount(
    currency: str, value: float | None, unit: str | None = "revenue", digits: int = 0
) -> str:
    """Money in the shop's currency, or a count of units where it has no prices."""
    if value is None:
        return number(value)
    sign, size = "-" if value < 0 else "", number(abs(value), f",.{digits}f")
    if unit == "units":
        return f"{sign}{size} units"
    symbol = SYMBOLS.get(currency.upper(), currency)
    return f"{sign}{size}\u00a0{symbol}" if symbol[-1:].isalpha() else f"{sign}{symbol}{size}"


def templates(marts: Marts) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.do"],
    )
    environment.globals["charts"] = charts
    environment.filters.update(
        number=number,
        percent=partial(number, pattern=".1%"),
        amount=partial(amount, marts.build["currency"] or ""),
    )
    return environment


def render(marts: Marts, has_earlier_report: bool) -> str:
    tables: dict[str, list[Row]] = {
        name: marts.rows(query) if marts.evaluation_tables else []
        for name, query in EVALUATION.items()
    }
    return (
        templates(marts)
        .get_template("report.html")
        .render(
            tables,
            build=marts.build,
            stamp=describe_build(marts),
            falls=marts.rows(FALLS),
            **{name: marts.rows(query) for name, query in NIGHTLY.items()},
            imports={file.name: (file, file.listed_count(marts)) for file in import_files(marts)},
            earlier_report=FULL_REPORT if has_earlier_report else None,
            lists=searchable_lists(marts),
        )
    )


def summary(marts: Marts) -> list[str]:
    (counts,) = marts.rows("select count(distinct anchor_id) as n from recs__recommendations")
    shop = " of the simulated demo shop" if marts.build["is_simulated"] else ""
    lines = [f"Lists for {counts['n']:,} products{shop}."]
    if not marts.evaluation_tables:
        return [*lines, "This build made the lists only, so the report holds no evaluation."]
    (decision,) = marts.rows(EVALUATION["decisions"])
    advice = templates(marts).get_template("advice.html").render(decision=decision)
    return [*lines, Markup(advice).striptags()]


def write_report(marts: Marts, output: Path, draft: Path) -> str:
    is_same_shop = last_build(output / "lists").get("shop_id") in (None, marts.build["shop_id"])
    page = render(marts, is_same_shop and (output / FULL_REPORT).exists())
    # The copy keeps the evaluation within reach after nightly runs have replaced the report.
    for name in [FULL_REPORT, "report.html"] if marts.evaluation_tables else ["report.html"]:
        (draft / name).write_text(page, encoding="utf-8")
    return "\n".join([*summary(marts), f"Report: {output / 'report.html'}"])


def main(argv: Sequence[str] | None = None) -> int:
    places = locations(__doc__, argv)

    def report() -> str:
        marts = open_marts(places.database, places.schema)
        with marts.connection, drafted(marts, places.output) as draft:
            return write_report(marts, places.output, draft)

    return run(report, places)
