"""Thirty nights of the demo's orders, as a Shopify and a WooCommerce shop whose stock changes."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

import pytest
from harness import Build, read_csv, run_command, run_project, write_csv

from recs import export, report

SETTINGS = {f"recs_{name}": f"{name}.csv" for name in ("order_lines", "products", "impressions")}
LAST_DAY = date(2025, 6, 29)
DAYS = [LAST_DAY - timedelta(days) for days in range(29, -1, -1)]


@dataclass
class Storefront:
    """Takes an import as the shop systems do: a row replaces a list, and a blank cell clears it."""

    separator: str
    lists: dict = field(default_factory=dict)
    cleared_count: int = 0

    def apply(self, path):
        for row in read_csv(path):
            key, *_, cell = row.values()
            self.cleared_count += bool(self.lists.get(key)) and not cell
            self.lists[key] = cell.split(self.separator) if cell else []


@dataclass
class Replay:
    shop: Build
    orders: dict
    storefronts: dict
    lists: dict = field(default_factory=dict)
    """What was published from the data through each day."""
    sold_out_shown: list = field(default_factory=list)
    impressions: list = field(default_factory=list)


def shopify_export(products, sold_out):
    return [
        {
            "Handle": row["product_id"].lower(),
            "Title": row["product_name"],
            "Type": row["category"],
            "Option1 Name": "Title",
            "Option1 Value": "Default Title",
            "Variant SKU": row["product_id"],
            "Variant Inventory Tracker": "shopify",
            "Variant Inventory Qty": 0 if row["product_id"].lower() in sold_out else 5,
            "Variant Inventory Policy": "deny",
            "Status": "active",
        }
        for row in products
    ]


def log_impressions(replay, day):
    """Each order's customer sees one of its products' lists, twice, and clicks its first slot."""
    for (_, customer, at), products in replay.orders[day].items():
        for minutes in (5, 10):
            anchor = min(products)
            for position, product, _ in replay.lists[day - timedelta(1)]["basket", anchor]:
                replay.impressions.append({
                    "shown_at": at - timedelta(minutes=minutes),
                    "placement": "Basket",
                    "product_id": product.upper(),
                    "anchor_id": anchor.upper(),
                    "position": position,
                    "customer_id": customer,
                    "is_clicked": position == 1 and minutes == 5,
                })  # fmt: skip


@pytest.fixture(scope="module")
def replay(demo, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("replay"), random.Random(3)
    products = demo.records("from demo_recs__products order by product_id")
    lines = demo.records("""
        select order_id, product_id, customer_id, unit_price,
            cast(ordered_at as date) + time '15:00' as ordered_at
        from demo_recs__order_lines where ordered_at > '2025-01-01' order by all""")
    orders = defaultdict(lambda: defaultdict(set))
    for row in lines:
        order = row["order_id"], row["customer_id"], row["ordered_at"]
        orders[row["ordered_at"].date()][order].add(row["product_id"].lower())
    names = ["shopify_complementary_products", "shopify_related_products"]
    names += ["woocommerce_cross_sells", "woocommerce_upsells"]
    storefronts = {name: Storefront("; " if "shopify" in name else ", ") for name in names}
    replay = Replay(Build(folder, True, "", SETTINGS), orders, storefronts)
    (folder / "impressions.csv").write_text("shown_at,placement,product_id\n")

    sold_out = set()
    for day in DAYS:
        sold_out = {id for id in sorted(sold_out) if rng.random() < 0.7}
        sold_out |= {row["product_id"].lower() for row in rng.sample(products, 6)}
        write_csv(folder / "products.csv", shopify_export(products, sold_out))
        write_csv(folder / "order_lines.csv", [r for r in lines if r["ordered_at"].date() <= day])
        if day == LAST_DAY:
            log_impressions(replay, day)
            write_csv(folder / "impressions.csv", replay.impressions)
        built = run_project(folder, SETTINGS, ["run", "--select", "+tag:recs_lists"])
        assert built.succeeded, built.log
        assert run_command(export, built) == 0
        replay.lists[day] = defaultdict(list)
        for placement, anchor, *slot in built.rows("""select placement, anchor_id, position,
            product_id, reason from recs__recommendations order by all"""):
            replay.lists[day][placement, anchor].append(tuple(slot))
        # The shop skips some nights' files.
        for name, storefront in storefronts.items() if day.day % 4 else []:
            storefront.apply(folder / "output" / "lists" / f"{name}.csv")
            replay.sold_out_shown += sold_out & {
                id for shown in storefront.lists.values() for id in shown
            }
    return replay


def test_no_storefront_ever_shows_a_sold_out_product(replay):
    assert replay.sold_out_shown == []
    for storefront in replay.storefronts.values():
        assert storefront.cleared_count and any(storefront.lists.values())


def test_the_history_gives_back_every_nights_lists(replay):
    times = replay.shop.column("select published_at from kept_recs__builds order by build_number")
    for day, time in zip(DAYS, times, strict=True):
        assert replay.shop.rows(
            """select placement, anchor_id, position, product_id, reason from recs__list_history
            where valid_from <= $1 and coalesce(valid_to > $1, true) order by all""",
            time,
        ) == [(*key, *slot) for key, slots in sorted(replay.lists[day].items()) for slot in slots]


def test_the_changes_are_those_since_the_night_before(replay):
    before, after = (
        {(*key, slot[1]): slot[0] for key, slots in replay.lists[day].items() for slot in slots}
        for day in DAYS[-2:]
    )
    assert set(replay.shop.rows("from recs__list_changes")) == {
        (*key, "added" if not was else "removed" if not now else "moved", now, was)
        for key in before | after
        if (was := before.get(key)) != (now := after.get(key))
    }


def test_each_day_is_judged_by_the_lists_of_the_night_before(replay):
    expected = []
    for day in DAYS[1:]:
        lists = replay.lists[day - timedelta(1)]
        shares = [
            sum(any(slot[1] in order for slot in lists["basket", id]) for id in order) / len(order)
            for order in replay.orders[day].values()
            if len(order) > 1
        ]
        expected.append((day, len(shares), pytest.approx(sum(shares) / len(shares))))
    assert expected == replay.shop.rows(
        "select day, case_count, hit_rate from recs__list_results "
        "where placement = 'basket' order by day"
    )


def test_clicks_and_orders_are_counted_by_position_and_reason_and_a_purchase_once(replay):
    expected = defaultdict(lambda: [0, 0, 0])
    bought = {
        (customer, id)
        for (_, customer, _), order in replay.orders[LAST_DAY].items()
        for id in order
    }
    for row in replay.impressions:
        slots = replay.lists[DAYS[-2]]["basket", row["anchor_id"].lower()]
        position, product, reason = slots[row["position"] - 1]
        counts = expected[position, reason]
        counts[0] += 1
        counts[1] += row["is_clicked"]
        is_named = row["customer_id"] and row["shown_at"].time() == datetime(1, 1, 1, 14, 55).time()
        counts[2] += bool(is_named) and (row["customer_id"], product) in bought
    found = replay.shop.rows("""select position, reason, impression_count, click_count,
        coalesce(order_count, 0) from recs__slot_results where impression_count > 0""")
    assert {row[:2]: list(row[2:]) for row in found} == expected
    assert replay.shop.rows(
        "select impression_count, click_count, order_count from recs__list_results "
        "where impression_count > 0"
    ) == [tuple(map(sum, zip(*expected.values(), strict=True)))]


def test_the_report_draws_the_results_and_flags_a_fall(replay, tmp_path):
    shop = replay.shop.copy(tmp_path)
    shop.execute("update recs__list_results set is_fall = (day = ?)", LAST_DAY)
    assert run_command(report, shop) == 0
    page = shop.files()["report.html"].decode()
    assert "results have fallen" in page
    assert "<svg" in page.split('<section id="results"')[1].split("</section>")[0]
