"""The lines that end a build: what was read and left out, how fresh it is, and what changed."""

import textwrap
from collections.abc import Iterator

from recs.marts import Marts, Row

# Findings that are in no input's share of rows left out.
WORTH_SAYING = [
    "oversized order",
    "order id used again",
    "shared customer id",
    "unknown status",
    "unavailable product",
    "setting matches nothing",
]


INPUTS = "from recs__inputs order by input != 'order_lines', input"
OVERRIDES = """
    from recs__override_effects
    order by outcome = 'not in force', slot_count > 0, slot_count desc, rule
"""
FALLS = """
    from recs__list_results
    -- The very last day may be only a few hours of a log.
    qualify day = max(day) filter (is_fall) over (partition by placement)
        and day >= max(day) over (partition by placement) - 1
    order by placement
"""


def _indented(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="  ")


def _left_out(input: Row, findings: list[Row]) -> str:
    reasons = [
        f"{row['check']} {row['row_count']:,}"
        for row in findings
        if row["is_left_out"] and row["unit"] == "rows"
    ]
    if not reasons:
        return "No row is left out."
    share = input["left_out_sales_share"]
    sales = "" if share is None else f" and {share:.1%} of sales"
    more = ", ..." if len(reasons) > 3 else ""
    return (
        f"Left out: {input['left_out_share']:.1%} of rows{sales} ({', '.join(reasons[:3])}{more})."
    )


def describe_build(marts: Marts) -> str:
    build = marts.build
    words = f"Built at {build['built_at']:%Y-%m-%d %H:%M} UTC"
    if build["data_through"] is None:
        return f"{words}, from data with no dates."
    words += f", from data through {build['data_through']}."
    if (earlier := build["previous_data_through"]) and earlier >= build["data_through"]:
        words += f" The data has not advanced: the build before had it through {earlier}."
    return words


def describe_changes(marts: Marts) -> Iterator[str]:
    yield describe_build(marts)
    if marts.build["data_through"] and not marts.build["previous_data_through"]:
        yield "No earlier build here shares an id with this shop, so its history starts now."
    if accepted := marts.build["accepted_changes"]:
        yield f"recs_accept_changes let this through, and should now be taken off: {accepted}"
    (counts,) = marts.rows("""
        select
            count(*) filter (change = 'added') as added,
            count(*) filter (change = 'removed') as removed,
            count(*) filter (change = 'moved') as moved
        from recs__list_changes""")
    yield "Slots: " + ", ".join(f"{count:,} {change}" for change, count in counts.items()) + "."
    for row in marts.rows(FALLS):
        yield f"The {row['placement']} list's results have fallen, as of {row['day']}."


def describe_inputs(marts: Marts) -> Iterator[str]:
    if marts.build["is_simulated"]:
        yield "No input is set, so this is the simulated demo shop."
        return
    findings = marts.rows(
        "from recs__data_quality where row_count > 0 order by row_count desc, position"
    )
    for input in marts.rows(INPUTS):
        files = f" in {input['file_count']:,} files" if input["file_count"] > 1 else ""
        format = f", as {input['format']}" if input["format"] else ""
        yield f"recs_{input['input']}: {input['row_count']:,} rows{files}{format}."
        if input["notes"]:
            yield _indented(input["notes"])
        yield _indented(
            _left_out(input, [row for row in findings if row["input"] == input["input"]])
        )
    for row in findings:
        if row["check"] in WORTH_SAYING:
            shares = [
                f"{row[column]:.1%} of {whole}"
                for column, whole in (("input_row_share", "rows"), ("sales_share", "sales"))
                if row[column]
            ]
            yield (
                f"{row['check'].capitalize()}: {row['row_count']:,} {row['unit']} "
                f"({' and '.join(shares) or row['example']}). {row['action']}"
            )
    for row in marts.rows(f"{OVERRIDES} limit 10"):
        effect = f"changed {row['list_count']:,} lists" if row["slot_count"] else row["outcome"]
        effect += f", {row['short_list_count']:,} now short" if row["short_list_count"] else ""
        yield f'Override "{row["rule"]}": {effect}.'
    if not marts.rows("from recs__products where unit_price is not null limit 1"):
        yield (
            "There are no prices, so values count units. If a column has them, "
            "map unit_price to it in recs_columns."
        )
