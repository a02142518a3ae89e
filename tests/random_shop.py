"""Small random shops, full of ties, guests, returns and gaps in the catalogue."""

import random
from datetime import datetime, timedelta

from harness import write_csv

INPUTS = ["order_lines", "events", "products", "answer_key", "true_complements"]

# Bounds low enough for a small shop to meet every one of them.
SETTINGS = {f"recs_{name}": f"{name}.csv" for name in INPUTS} | {
    "recs_max_order_size": 7,
    "recs_max_session_size": 6,
    "recs_min_pair_count": 2,
    "recs_neighbour_count": 11,
    "recs_cosine_neighbour_count": 6,
    "recs_cosine_history_size": 8,
    "recs_support_floor": 4,
    "recs_sweep_floors": [2, 4, 7],
    "recs_max_cases": 45,
    "recs_lender_min_groups": 12,
    "recs_rare_word_products": 4,
    "recs_min_link_customers": 2,
}
WORDS = [
    "red",
    "blue",
    "oak",
    "tin",
    "mug",
    "jug",
    "pan",
    "lid",
    "big",
    "мыло",
    "ξύλο",
    "2l",
    "cup",
    "rack",
]
START = datetime(2024, 1, 1)


def random_shop(seed, product_count=20, group_count=300):
    rng = random.Random(seed)
    ids = [f"P{number}" for number in range(product_count)]
    weights = [1 / (1 + number) ** 0.7 for number in range(product_count)]
    rng.shuffle(weights)
    people = [None] * 10 + [f"C{number}" for number in range(40)]
    shop = {name: [] for name in INPUTS}
    for product in ids:
        shop["products"].append({
            "product_id": product,
            "product_name": " ".join(["Acme", *rng.sample(WORDS, rng.randint(1, 3))]),
            "category": rng.choice(["cook", "serve", "store", None]),
            "subcategory": rng.choice(["s1", "s2", "s3", "s4", "s5", None, None]),
            "unit_price": rng.choice([4.5, 12.0, 30.0, None]),
        })  # fmt: skip
    links = dict(zip(ids[:4], ids[4:8], strict=True))
    shop["true_complements"] = [{"anchor_id": a, "product_id": b} for a, b in links.items()]

    def visit(days):
        """A start, the products met and their times; some visits run past midnight."""
        start = START + timedelta(days=rng.randrange(days), hours=rng.choice([9, 23]))
        products = rng.choices(ids, weights, k=rng.choice([1, 2, 2, 3, 3, 4, 6, 12]))
        return [(p, start + timedelta(minutes=40 * rng.randrange(3))) for p in products]

    for number in range(group_count):
        order, customer, picks = f"O{number}", rng.choice(people), visit(120)
        origins = {product: "seed" for product, _ in picks}
        for product, at in list(picks):
            if product in links and links[product] not in origins and rng.random() < 0.7:
                picks.append((links[product], at))
                origins[links[product]] = "complement"
        shop["answer_key"] += [
            {"order_id": order, "product_id": p, "origin": o} for p, o in origins.items()
        ]
        shop["order_lines"] += [
            {
                "order_id": order,
                "product_id": product,
                "ordered_at": at,
                "customer_id": customer,
                "quantity": rng.choice([1] * 12 + [3, 0, -1]),
                "unit_price": rng.randrange(100, 4000) / 100,
            }
            for product, at in picks
        ]
        user, is_bot = rng.choice(people), rng.random() < 0.05
        shop["events"] += [
            {
                "session_id": f"S{number}",
                "product_id": product,
                "event_type": kind,
                "occurred_at": at,
                "user_id": user,
                "is_bot": is_bot,
            }
            for product, at in visit(40)
            for kind in rng.choice(
                [["view"]] * 5 + [["view", "cart"], ["view", "purchase"], ["purchase"]]
            )
        ]
    return shop


def write_shop(folder, shop):
    for name, rows in shop.items():
        write_csv(folder / f"{name}.csv", rows)
    return folder
