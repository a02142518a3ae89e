"""Renders the public tables as one self-contained HTML page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup

from recs import charts
from recs.figures import figures
from recs.lookup import searchable_lists
from recs.marts import Marts, last_build
from recs.output import FULL_REPORT, write_from_last_build
from recs.summary import describe_build

SYMBOLS = {"GBP": "£", "EUR": "€", "USD": "$", "": "¤"}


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
        points=lambda share: f"{100 * share:+.1f}\u00a0points",
        amount=partial(amount, marts.build["currency"] or ""),
    )
    return environment


def write_report(marts: Marts, output: Path, draft: Path) -> str:
    found, environment = figures(marts), templates(marts)
    earlier = last_build(output / "lists")
    is_same_shop = all(
        earlier.get(name, marts.build[name]) == marts.build[name]
        for name in ("shop_id", "is_simulated")
    )
    lists = searchable_lists(marts)
    page = environment.get_template("report.html").render(
        found,
        stamp=describe_build(marts),
        lists=lists,
        earlier_report=FULL_REPORT if is_same_shop and (output / FULL_REPORT).exists() else None,
    )
    # The copy keeps the evaluation within reach after nightly runs have replaced the report.
    for name in [FULL_REPORT, "report.html"] if marts.evaluation_tables else ["report.html"]:
        (draft / name).write_text(page, encoding="utf-8")

    shop = " of the simulated demo shop" if marts.build["is_simulated"] else ""
    advice = "This build made the lists only, so the report holds no evaluation."
    if found["decision"]:
        advice = Markup(environment.get_template("advice.html").render(found)).striptags()
    return (
        f"Lists for {lists['total']:,} products{shop}.\n{advice}\nReport: {output / 'report.html'}"
    )


def main(argv: Sequence[str] | None = None) -> int:
    return write_from_last_build(write_report, __doc__, argv)
