"""Simulated shops that share no code or story with the demo, each with its answer key.

An order is one product that the visit was for, some unrelated others, and perhaps complements.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
START = np.datetime64("2024-01-01")


@dataclass(frozen=True)
class Design:
    orders: int = 30_000
    products: int = 200
    customers: int = 8_000
    days: int = 540
    links: int = 52
    other_picks: float = 1.2
    """The mean number of unrelated products in an order."""
    follows_any_pick: bool = False
    """Whether a complement follows any product of the order, or only what the visit was for."""
    cheap_cause_share: float = 1 / 13
    companion_purpose_weight: float = 1.0
    """How often a companion is what a visit is for, against any other product."""
    season_strength: float = 0.0
    habit_share: float = 0.0
    """The share of unrelated picks that are the customer's own favourite."""
    has_subcategories: bool = True


def _links(design: Design, prices: NDArray[np.float64], rng: np.random.Generator) -> pd.DataFrame:
    first, second = rng.permutation(design.products)[: 2 * design.links].reshape(2, -1)
    is_reversed = np.arange(design.links) < round(design.links * design.cheap_cause_share)
    first_is_cause = (prices[first] > prices[second]) != is_reversed
    return pd.DataFrame(
        {
            "anchor": np.where(first_is_cause, first, second),
            "companion": np.where(first_is_cause, second, first),
            "take_rate": rng.uniform(0.15, 0.55, design.links),
        }
    )


def _draw(weights: NDArray[np.float64], months: Numbers, rng: np.random.Generator) -> Numbers:
    """A product for each entry of `months`, by that month's row of weights."""
    products = np.empty(len(months), dtype=np.int64)
    for month, row in enumerate(weights):
        chosen = months == month
        products[chosen] = rng.choice(len(row), chosen.sum(), p=row / row.sum())
    return products


def _picks(
    design: Design, links: pd.DataFrame, orders: pd.DataFrame, rng: np.random.Generator
) -> pd.DataFrame:
    popularity = rng.permutation(1 / np.arange(1, design.products + 1) ** 0.8)
    phases = np.arange(12)[:, None] / 12 - rng.random(design.products)
    weights = popularity * np.exp(design.season_strength * np.cos(2 * np.pi * phases))
    purpose_weights = weights.copy()
    purpose_weights[:, links.companion] *= design.companion_purpose_weight
    months = orders.day.to_numpy() // 30 % 12

    # Sizes vary more than a Poisson count's, as real baskets do.
    sizes = rng.poisson(rng.gamma(2, design.other_picks / 2, design.orders))
    owners = np.repeat(orders.index, sizes)
    favourites = _draw(weights, np.zeros(design.customers, dtype=np.int64), rng)
    others = np.where(
        rng.random(len(owners)) < design.habit_share,
        favourites[orders.customer.to_numpy()[owners]],
        _draw(weights, months[owners], rng),
    )
    purposes = _draw(purpose_weights, months, rng)
    return pd.concat(
        [
            pd.DataFrame({"order": orders.index, "product": purposes, "origin": "seed"}),
            pd.DataFrame({"order": owners, "product": others, "origin": "base"}),
        ]
    ).drop_duplicates(["order", "product"])


def write_shop(design: Design, seed: int, folder: Path) -> dict[str, str]:
    """Writes the shop as Parquet, and returns the vars that name its files."""
    rng = np.random.default_rng(seed)
    prices = rng.lognormal(2.8, 0.8, design.products).round(2)
    links = _links(design, prices, rng)
    # Every customer orders once, if there are enough orders, and some far more often.
    loyalty = rng.gamma(1, 1, design.customers)
    returns = rng.choice(design.customers, design.orders, p=loyalty / loyalty.sum())
    orders = pd.DataFrame(
        {
            "customer": np.append(np.arange(design.customers), returns)[: design.orders],
            "day": rng.integers(0, design.days, design.orders),
        }
    )
    picks = _picks(design, links, orders, rng)
    causes = picks if design.follows_any_pick else picks[picks.origin == "seed"]
    chances = causes.merge(links, left_on="product", right_on="anchor")
    taken = chances[rng.random(len(chances)) < chances.take_rate]
    complements = pd.DataFrame(
        {"order": taken.order, "product": taken.companion, "origin": "complement"}
    )
    # A companion that was picked anyway is no extra sale.
    lines = pd.concat([picks, complements]).drop_duplicates(["order", "product"])
    lines = lines.join(orders, on="order")

    numbers = np.arange(design.products)
    kinds = numbers // 3
    tables = {
        "order_lines": pd.DataFrame(
            {
                "order_id": lines.order + 1,
                "product_id": lines["product"] + 1,
                "customer_id": lines.customer + 1,
                "ordered_at": START + lines.day.to_numpy().astype("timedelta64[D]"),
                "unit_price": prices[lines["product"]],
                "origin": lines.origin,
            }
        ),
        "products": pd.DataFrame(
            {
                "product_id": numbers + 1,
                "product_name": [f"make{n % 40} kind{n // 3} no{n}" for n in numbers],
                "category": kinds // 8 + 1 if design.has_subcategories else None,
                "subcategory": kinds + 1 if design.has_subcategories else None,
            }
        ),
        "true_complements": pd.DataFrame(
            {"anchor_id": links.anchor + 1, "product_id": links.companion + 1}
        ),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet", index=False)
    files = {f"recs_{name}": str((folder / f"{name}.parquet").resolve()) for name in tables}
    return files | {"recs_answer_key": files["recs_order_lines"]}
