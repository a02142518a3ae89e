"""The report's charts: Vega-Lite, drawn as SVG at a phone's width and scaled up from there."""

from collections.abc import Sequence
from typing import Any

import vl_convert
from markupsafe import Markup

Spec = dict[str, Any]

# The page's own colours, which follow the reader's light or dark scheme.
ACCENT, MUTED, INK, ALARM = (f"var(--{name})" for name in ("accent", "muted", "ink", "alarm"))
STYLE: Spec = {
    "font": "Liberation Sans, Arial, sans-serif",
    "background": None,
    "padding": {"left": 2, "top": 6, "right": 18, "bottom": 4},
    "aria": False,
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 12,
        "labelColor": INK,
        "labelPadding": 6,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "titleColor": INK,
        "domain": False,
        "ticks": False,
        "gridColor": "var(--line)",
    },
    "text": {"fontSize": 12, "color": INK},
    "legend": {"orient": "top", "title": None, "labelFontSize": 12, "labelColor": INK},
}


def _draw(words: str, rows: list[Spec], height: int, spec: Spec) -> Markup:
    """`words` are what a screen reader says in place of the chart."""
    frame = {"width": 330, "height": height, "autosize": "fit-x", "config": STYLE}
    # Vega escapes the text that it draws.
    svg = vl_convert.vegalite_to_svg({"data": {"values": rows}, **frame, **spec})
    return Markup('<svg role="img" aria-label="{}"').format(words) + Markup(
        svg.removeprefix("<svg")
    )


def bars(name: str, rows: list[Spec]) -> Markup:
    """One bar a row, in the order given. A row has a `label`, a `value`, that value as `text`,
    `is_marked`, and the `low` and `high` ends of its interval, which may be None."""
    amount = {"type": "quantitative", "axis": None}
    colour = {"condition": {"test": "datum.is_marked", "value": ACCENT}, "value": MUTED}
    label = {"field": "label", "sort": None, "title": None, "axis": {"labelLimit": 130}}
    layers = [
        {
            "mark": {"type": "bar", "cornerRadiusEnd": 3, "height": 17},
            "encoding": {"x": {"field": "value", **amount}, "color": colour},
        },
        {
            "mark": {"type": "rule", "color": INK},
            "encoding": {"x": {"field": "low", **amount}, "x2": {"field": "high"}},
        },
        {
            "mark": {"type": "text", "align": "left", "dx": 5},
            "encoding": {"x": {"field": "end", **amount}, "text": {"field": "text"}},
        },
    ]
    ends = [{"calculate": "max(datum.value, datum.high)", "as": "end"}]
    words = f"{name}: " + "; ".join(f"{row['label']} {row['text']}" for row in rows)
    return _draw(
        words, rows, 25 * len(rows), {"transform": ends, "encoding": {"y": label}, "layer": layers}
    )


def days(name: str, rows: Sequence[Spec], column: str) -> Markup:
    """A rate by `day`, with a mark on each day that `is_fall`."""
    points = [
        {"day": row["day"].isoformat(), "y": row[column], "is_fall": bool(row["is_fall"])}
        for row in rows
    ]
    encoding = {
        "x": {
            "field": "day",
            "type": "temporal",
            "title": None,
            "scale": {"type": "utc"},
            "axis": {"format": "%e %b", "tickCount": min(5, len(rows)), "grid": False},
        },
        "y": {
            "field": "y",
            "type": "quantitative",
            "title": None,
            "axis": {"format": "~%", "tickCount": 4},
        },
    }
    layers = [
        {"mark": {"type": "line", "color": ACCENT, "point": {"color": ACCENT, "size": 12}}},
        {
            "transform": [{"filter": "datum.is_fall"}],
            "mark": {
                "type": "point",
                "shape": "triangle-down",
                "color": ALARM,
                "filled": True,
                "size": 90,
            },
        },
    ]
    words = f"{name}: " + "; ".join(f"{point['day']} {point['y']:.1%}" for point in points[-7:])
    return _draw(words, points, 110, {"encoding": encoding, "layer": layers})


def lines(
    name: str,
    rows: Sequence[Spec],
    x: str,
    x_title: str,
    series: dict[str, str],
    number_format: str,
) -> Markup:
    """One line for each column in `series`, under the name that it maps to."""
    points = [
        {"x": row[x], "y": row[column], "name": label}
        for column, label in series.items()
        for row in rows
        if row[column] is not None
    ]
    pattern = ".1%" if "%" in number_format else ",.0f"
    words = f"{name}: " + "; ".join(
        f"{point['name']} at {point['x']}, {point['y']:{pattern}}" for point in points
    )
    colours = {"domain": list(series.values()), "range": [ACCENT, MUTED]}
    encoding = {
        "x": {"field": "x", "type": "ordinal", "title": x_title, "axis": {"labelAngle": 0}},
        "y": {
            "field": "y",
            "type": "quantitative",
            "title": None,
            "axis": {"format": number_format, "tickCount": 4},
        },
        "color": {"field": "name", "scale": colours, "legend": {} if len(series) > 1 else None},
    }
    return _draw(
        words, points, 130, {"mark": {"type": "line", "point": True}, "encoding": encoding}
    )
