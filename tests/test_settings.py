"""Every var is declared, checked, used and documented, and a bad one stops the run."""

import json
import re

import jinja2
import pytest
from harness import PROJECT, try_build
from random_shop import random_shop, write_shop
from reference import DEFAULTS

FITS = [
    ("a whole number above 0", [1, 100], [0, -1, 2.5, "5", True, None]),
    ("a whole number, 0 or more, or empty", [0, ""], [-1, "two"]),
    ("a number from 0 to 1", [0, 0.3, 1], [30, "0.3"]),
    ("a number between 0 and 1", [0.05], [0, 1]),
    (
        "a date like 2025-03-31, or empty",
        ["2024-02-29", ""],
        ["2025-02-29", "31/03/2025", "2025-03-00", 20250331],
    ),
    ("a list of ids or names", [[], ["007", 7]], ["POST", [["POST"]], {"a": 1}]),
    ("a list of whole numbers above 0", [[5, 20]], [[], [5, 0], ["5"], 5]),
    (
        "a mapping like {order_lines: {order_id: InvoiceNo}}",
        [{}, {"events": {}}],
        [{"order_id": "x"}, []],
    ),
    (
        "a number above 0 for each of view, cart and purchase",
        [{"view": 1, "cart": 2.5, "purchase": 5}],
        [{"view": 1}],
    ),
    ("events or ga4", ["ga4"], ["GA4", "events or ga4", 1]),
    ("'.' or ',', or empty", [",", ""], [";"]),
]


def test_declared_checked_used_and_documented_vars_are_the_same(demo):
    kinds = json.loads(demo.compile("{{ tojson(recs_setting_kinds()) }}"))
    checked = [f"recs_{name}" for names in kinds.values() for name in names]
    assert sorted(checked) == sorted(DEFAULTS)

    code = "".join(
        path.read_text()
        for folder in ("models", "macros")
        for path in (PROJECT / folder).rglob("*.*")
    )
    inputs = {
        f"recs_{name}" for name in json.loads(demo.compile("{{ tojson(recs_input_names()) }}"))
    }
    assert set(re.findall(r"""\bvar\(\s*["'](recs_\w+)["']\s*[,)]""", code)) <= set(DEFAULTS)
    assert set(re.findall(r'"(recs_\w+)"', code)) | inputs >= set(DEFAULTS)

    manual = (PROJECT / "docs" / "settings.md").read_text()
    assert set(re.findall(r"^\| `(recs_\w+)`", manual, re.MULTILINE)) == set(DEFAULTS)


def test_another_adapter_is_pointed_to_the_warehouse_route():
    source = (PROJECT / "macros" / "settings.sql").read_text()

    def stop(message):
        raise ValueError(message)

    macros = jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(source)
    context = {"target": {"type": "postgres"}, "exceptions": {"raise_compiler_error": stop}}
    with pytest.raises(ValueError, match=r"not on postgres.*RECS_WAREHOUSE"):
        macros.make_module(context).recs_check_settings()


def test_each_kind_of_setting_takes_only_what_it_should(demo):
    cases = [
        (kind, value, value in good and value is not True)
        for kind, good, bad in FITS
        for value in good + bad
    ]
    jinja = "".join(
        f"{{{{ recs_setting_fits({kind!r}, {value!r}) }}}} " for kind, value, _ in cases
    )
    answers = [word == "True" for word in demo.compile(jinja).split()]
    assert [
        (kind, value, answer) for (kind, value, _), answer in zip(cases, answers, strict=True)
    ] == cases


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"recs_orderlines": "x.csv"},
            "recs_orderlines is not a setting. Did you mean recs_order_lines?",
        ),
        (
            {"recs_list_length": "5; drop"},
            'recs_list_length must be a whole number above 0, but is "5; drop"',
        ),
        (dict.fromkeys(DEFAULTS, 2.5), "recs_order_lines must be text"),
        (dict.fromkeys(DEFAULTS, "x"), "recs_max_order_size must be a whole number"),
    ],
)
def test_a_bad_setting_stops_before_anything_is_built(tmp_path, settings, message):
    failed = try_build(tmp_path, settings)
    assert not failed.succeeded
    assert message in failed.log
    assert not failed.database.exists()


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"recs_max_pairs": 100}, "more than recs_max_pairs (100)"),
        ({"recs_columns": {"order_lines": {"order_id": "shop"}}}, "Every order is set aside"),
    ],
)
def test_too_many_pairs_or_none_are_refused_before_counting(tmp_path, limit, message):
    lines = random_shop(6, product_count=200)["order_lines"]
    write_shop(tmp_path, {"order_lines": [line | {"shop": "main"} for line in lines]})
    failed = try_build(tmp_path, {"recs_order_lines": "order_lines.csv"} | limit)
    assert not failed.succeeded
    assert message in failed.log
    assert not {"int_recs__pair_counts", "recs__recommendations"} & set(
        failed.column("show tables")
    )
