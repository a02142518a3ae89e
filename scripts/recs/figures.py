"""The queries behind the report. Every figure comes from a public table."""

from typing import Any

from recs.imports import import_files
from recs.marts import Marts
from recs.summary import FALLS, INPUTS, OVERRIDES

EVALUATION = {
    "decisions": "from recs__decision",
    "splits": "from recs__run_summary order by protocol",
    "basket_models": (
        "from recs__model_comparison left join recs__annual_value using (model, value_unit) "
        "where protocol = 'basket' order by hit_rate desc, model"
    ),
    "session_models": (
        "from recs__model_comparison where protocol = 'session' order by hit_rate desc, model"
    ),
    "differences": "from recs__model_differences where is_against_best",
    "scores": "from recs__list_scores order by protocol, placement, served_as",
    "gains": "from recs__list_differences order by placement, served_as, rival desc",
    "slots": (
        "from recs__list_slots semi join recs__decision using (placement) "
        "where served_as = 'cart' order by position"
    ),
    "served": """
        from recs__list_scores inner join recs__list_differences using (placement, served_as)
        where rival_kind = 'baseline' and (rival = 'top_sellers') != (placement = 'reorder')""",
    "bundles": """
        from recs__bundles
        where is_recommendable
        qualify row_number() over (
            partition by product_count
            order by order_count - expected_count desc, first_id, second_id, third_id
        ) <= 5
        order by product_count desc, order_count desc, bundle_name""",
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
    "falls": FALLS,
    "overrides": OVERRIDES,
    "inputs": INPUTS,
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

# Without these rows a model is only top sellers by another name, and the page leaves it out.
NEEDS = {
    "reorder": "from recs__customer_recommendations",
    "most_purchased": "from recs__recommendations where placement = 'basket'",
    "weighted_signals": "from recs__recommendations where placement = 'basket'",
    "category_top_sellers": "from recs__products where category is not null",
}
LIST_COUNTS = """
    select placement, count(distinct anchor_id) as n from recs__recommendations group by all
    union all
    select placement, count(*) from recs__customer_recommendations where position = 1 group by all
    order by placement
"""


def _imports(marts: Marts, system: str | None) -> list[dict[str, Any]]:
    """The import files that hold a list, for the shop's own system where that is known. Of
    WooCommerce's two, it is that by id if its own exports gave the ids."""
    is_by_id = marts.rows("from recs__inputs where contains(format, 'WooCommerce')")
    best: dict[str, dict[str, Any]] = {}
    for file in import_files(marts)[:: -1 if is_by_id else 1]:
        is_wanted = file.column not in best and system in (None, file.system.name)
        if is_wanted and (count := file.listed_count(marts)):
            row = {"name": file.name, "placement": file.placement, "system": file.system.name}
            best[file.column] = row | {"count": count}
    return list(best.values())


def figures(marts: Marts) -> dict[str, Any]:
    """What the templates are given, by name. Evaluation's are empty after a nightly run."""
    found: dict[str, Any] = {
        name: marts.rows(query) if marts.evaluation_tables or name in NIGHTLY else []
        for name, query in (EVALUATION | NIGHTLY).items()
    }
    for model, query in NEEDS.items():
        if not marts.rows(f"{query} limit 1"):
            for name in ("basket_models", "session_models", "differences"):
                found[name] = [row for row in found[name] if row["model"] != model]
    formats = " ".join(row["format"] or "" for row in found["inputs"] if row["input"] == "products")
    system = next((name for name in ("Shopify", "WooCommerce") if name in formats), None)
    return found | {
        "build": marts.build,
        "decision": next(iter(found["decisions"]), None),
        "served": {(row["placement"], row["served_as"]): row for row in found["served"]},
        "list_counts": {row["placement"]: row["n"] for row in marts.rows(LIST_COUNTS)},
        "new_count": len(marts.rows("select 1 from recs__products where is_new")),
        "system": system,
        "imports": _imports(marts, system),
    }
