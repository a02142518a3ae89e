"""The models and metrics of docs/methods.md in plain Python, sharing no logic with the SQL.

It takes clean rows as dicts under the input columns' names, and loops over cases one at a time.
"""

import hashlib
import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, cached_property
from pathlib import Path

import yaml

DEFAULTS = yaml.safe_load((Path(__file__).parent.parent / "dbt_project.yml").read_text())["vars"]
BASKET_MODELS = ["top_sellers", "reorder", "confidence", "lift", "cosine", "complement_rules"]
SESSION_MODELS = [
    "confidence",
    "lift",
    "category_top_sellers",
    "most_viewed",
    "most_purchased",
    "weighted_signals",
]


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def mean(values):
    values = list(values)
    return sum(values) / len(values) if values else None


def wilson(hits, cases):
    z, rate = statistics.NormalDist().inv_cdf(0.975), hits / cases
    centre = rate + z * z / (2 * cases)
    spread = z * math.sqrt(rate * (1 - rate) / cases + z * z / (4 * cases * cases))
    return [(centre + sign * spread) / (1 + z * z / cases) for sign in (-1, 1)]


@dataclass
class Group:
    id: str
    customer: str | None
    products: list  # distinct, in the order first met
    start: object
    end: object
    rows: list


def gather(rows, id_column, customer_column, time_column, counts):
    by_id = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row[time_column], row["product_id"])):
        by_id[row[id_column]].append(row)
    return [
        Group(
            id,
            members[0][customer_column],
            list(dict.fromkeys(row["product_id"] for row in members if counts(row))),
            members[0][time_column],
            members[-1][time_column],
            members,
        )
        for id, members in by_id.items()
    ]


def cutoff_of(groups, holdout_days):
    first, last = min(g.start for g in groups).date(), max(g.end for g in groups).date()
    return last - timedelta(days=min(holdout_days, (last - first).days // 4))


class Window:
    """What can be learned from some groups."""

    def __init__(self, groups, settings):
        self.groups, self.settings = groups, settings
        self.total = sum(1 for group in groups if group.products)
        self.count = Counter(product for group in groups for product in group.products)
        self.popular = sorted(self.count, key=lambda product: (-self.count[product], product))
        self.together = defaultdict(dict)
        pairs = Counter(pair for g in groups for pair in itertools.permutations(g.products, 2))
        for (a, b), n in pairs.items():
            if n >= settings["recs_min_pair_count"]:
                self.together[a][b] = n
        self.history = defaultdict(Counter)
        for group in groups:
            if group.customer is not None:
                self.history[group.customer].update(group.products)

    def confidence(self, a, b):
        return self.together[a][b] / self.count[a]

    def lift(self, a, b):
        return self.confidence(a, b) / (self.count[b] / self.total)

    def ranked(self, scores):
        return sorted(scores, key=lambda b: (-round(scores[b], 10), -self.count[b], b))

    def best(self, scores, cap="recs_neighbour_count"):
        return {b: scores[b] for b in self.ranked(scores)[: self.settings[cap]]}

    def neighbours(self, measure, allowed=lambda a, b: True):
        return cache(
            lambda a: self.best({b: measure(a, b) for b in self.together[a] if allowed(a, b)})
        )

    def show(self, scores, context, length):
        candidates = dict.fromkeys(self.ranked(scores) + self.popular)
        return [product for product in candidates if product not in context][:length]

    @cached_property
    def buyers(self):
        last_bought = defaultdict(dict)
        for group in sorted(self.groups, key=lambda group: group.end):
            for product in group.products:
                last_bought[group.customer or ("guest", group.id)][product] = group.end
        buyers = defaultdict(set)
        for customer, times in last_bought.items():
            latest = sorted(sorted(times), key=times.get, reverse=True)
            for product in latest[: self.settings["recs_cosine_history_size"]]:
                buyers[product].add(customer)
        return dict(buyers)

    def cosines(self, a):
        ours = self.buyers.get(a, set())
        scores = {
            b: len(ours & theirs) / math.sqrt(len(ours) * len(theirs))
            for b, theirs in self.buyers.items()
            if b != a and ours & theirs
        }
        return self.best(scores, "recs_cosine_neighbour_count")


def combined(neighbours, context, combine=max):
    found = defaultdict(list)
    for anchor in context:
        for product, score in neighbours(anchor).items():
            found[product].append(score)
    return {product: combine(scores) for product, scores in found.items()}


class Reference:
    def __init__(self, lines, events, catalogue, answer_key, true_links, settings):
        self.settings = settings = DEFAULTS | settings
        self.catalogue = {row["product_id"]: row for row in catalogue}
        self.lines = [line for line in lines if line["quantity"] > 0]
        self.complements = {
            (row["order_id"], row["product_id"])
            for row in answer_key
            if row["origin"] == "complement"
        }
        self.true_links = {frozenset((row["anchor_id"], row["product_id"])) for row in true_links}

        orders = gather(self.lines, "order_id", "customer_id", "ordered_at", lambda row: True)
        sessions = gather(
            events, "session_id", "user_id", "occurred_at", lambda row: row["event_type"] == "view"
        )
        self.last_event_date = max(session.end for session in sessions).date()
        self.cutoffs = {
            "basket": cutoff_of(orders, settings["recs_order_holdout_days"]),
            "session": cutoff_of(sessions, settings["recs_event_holdout_days"]),
        }
        self.groups = {
            "basket": [g for g in orders if len(g.products) <= settings["recs_max_order_size"]],
            "session": [
                g
                for g in sessions
                if len(g.products) <= settings["recs_max_session_size"]
                and not any(row["is_bot"] for row in g.rows)
            ],
        }
        self.published, self.training, self.held_out = {}, {}, {}
        for protocol, groups in self.groups.items():
            cutoff = self.cutoffs[protocol]
            self.published[protocol] = Window(groups, settings)
            self.training[protocol] = Window(
                [g for g in groups if g.end.date() <= cutoff], settings
            )
            self.held_out[protocol] = [g for g in groups if g.start.date() > cutoff]

    def trait(self, product, column):
        return self.catalogue[product][column]

    def price(self, product, until):
        if self.trait(product, "unit_price") is not None:
            return self.trait(product, "unit_price")
        prices = [
            line["unit_price"]
            for line in self.lines
            if line["product_id"] == product and line["ordered_at"].date() <= until
        ]
        return statistics.median(prices) if prices else None

    def rules(self, protocol):
        window = self.published[protocol]
        partners = Counter()
        for group in window.groups:
            partners.update(dict.fromkeys(group.products, len(group.products) - 1))
        return {
            (a, b): {
                "pair_count": n,
                "support": n / window.total,
                "confidence": window.confidence(a, b),
                "lift": window.lift(a, b),
                "adjusted_lift": n * partners.total() / (partners[a] * partners[b]),
            }
            for a, others in window.together.items()
            for b, n in others.items()
        }

    def cases(self, protocol, held_out=None):
        """(group, context, targets) for each held-out group of two or more products."""
        groups = [g for g in held_out or self.held_out[protocol] if len(g.products) > 1]
        for group in sorted(groups, key=lambda g: md5(g.id))[: self.settings["recs_max_cases"]]:
            if protocol == "session":
                yield group, {group.products[0]}, set(group.products[1:])
            else:
                target = min(group.products, key=lambda product: md5(f"{group.id}|{product}"))
                yield group, set(group.products) - {target}, {target}

    def basket_scorer(self, model, window, floor):
        def is_complement(a, b):
            kinds = self.trait(a, "subcategory"), self.trait(b, "subcategory")
            return window.together[a][b] >= floor and (None in kinds or kinds[0] != kinds[1])

        confidence, lift = window.neighbours(window.confidence), window.neighbours(window.lift)
        complements, cosines = window.neighbours(window.lift, is_complement), cache(window.cosines)
        return {
            "top_sellers": lambda context, owned: window.count,
            "reorder": lambda context, owned: owned,
            "confidence": lambda context, owned: combined(confidence, context),
            "lift": lambda context, owned: combined(lift, context),
            "cosine": lambda context, owned: combined(cosines, context, math.fsum),
            "complement_rules": lambda context, owned: {
                b: score for b, score in combined(complements, context).items() if b not in owned
            },
        }[model]

    def basket_metrics(self, model, floor=None, window=None, held_out=None):
        window, length = window or self.training["basket"], self.settings["recs_list_length"]
        score = self.basket_scorer(model, window, floor or self.settings["recs_support_floor"])
        bestsellers = window.popular[: self.settings["recs_bestseller_count"]]
        hits, new_hits, complement_hits, values, slots = [], [], [], [], []
        for group, context, (target,) in self.cases("basket", held_out):
            owned = window.history.get(group.customer, {})
            shown = window.show(score(context, owned), context, length)
            hits.append(target in shown)
            new_hits.append(hits[-1] and target not in owned)
            complement_hits.append(hits[-1] and (group.id, target) in self.complements)
            values.append(self.price(target, self.cutoffs["basket"]) if complement_hits[-1] else 0)
            slots += [(b, b in owned, b in bestsellers) for b in shown]
        low, high = wilson(sum(hits), len(hits))
        return {
            "case_count": len(hits),
            "hit_rate": mean(hits),
            "hit_rate_low": low,
            "hit_rate_high": high,
            "precision_at_k": mean(hits) / length,
            "new_item_hit_rate": mean(new_hits),
            "owned_slot_share": mean(owned for _, owned, _ in slots),
            "bestseller_slot_share": mean(top for _, _, top in slots),
            "discovery_slot_share": mean(not (owned or top) for _, owned, top in slots),
            "products_shown": len({b for b, _, _ in slots}),
            "complement_hit_rate": mean(complement_hits),
            "value_per_1000": 1000 * mean(values),
        }

    def random_hit_rate(self, model):
        shuffled = sorted(self.groups["basket"], key=lambda group: md5(group.id))
        size = len(self.held_out["basket"])
        window = Window(shuffled[size:], self.settings)
        return self.basket_metrics(model, window=window, held_out=shuffled[:size])["hit_rate"]

    def top_twenty(self, measure, floor=0):
        window, rules = self.published["basket"], self.rules("basket")
        top = sorted(
            (pair for pair in rules if rules[pair]["pair_count"] >= floor),
            key=lambda pair: (
                -round(rules[pair][measure], 10),
                window.popular.index(pair[1]),
                pair[0],
            ),
        )[:20]
        bestsellers = window.popular[: self.settings["recs_bestseller_count"]]
        return top and {
            "true_link_share": mean(frozenset(pair) in self.true_links for pair in top),
            "bestseller_share": mean(b in bestsellers for _, b in top),
            "median_pair_count": statistics.median(rules[pair]["pair_count"] for pair in top),
        }

    def session_scorer(self, model):
        window = self.training["session"]

        def bought(group):
            return {row["product_id"] for row in group.rows if row["event_type"] == "purchase"}

        def in_category(a):
            category = self.trait(a, "category")
            return {
                b: n
                for b, n in window.count.items()
                if category and self.trait(b, "category") == category
            }

        def weighted(a):
            weights = defaultdict(list)
            for group in (group for group in window.groups if a in group.products):
                strongest = defaultdict(int)
                for row in group.rows:
                    weight = self.settings["recs_event_weights"][row["event_type"]]
                    strongest[row["product_id"]] = max(strongest[row["product_id"]], weight)
                for b in strongest.keys() - {a}:
                    weights[b].append(strongest[b])
            floor = self.settings["recs_min_pair_count"]
            return window.best({b: sum(w) for b, w in weights.items() if len(w) >= floor})

        return cache(
            {
                "confidence": window.neighbours(window.confidence),
                "lift": window.neighbours(window.lift),
                "category_top_sellers": in_category,
                "most_viewed": lambda a: window.count,
                "most_purchased": lambda a: Counter(b for g in window.groups for b in bought(g)),
                "weighted_signals": weighted,
            }[model]
        )

    def session_lists(self, score):
        window, length = self.training["session"], self.settings["recs_product_page_length"]
        for group, (first,), targets in self.cases("session"):
            yield group, first, targets, set(window.show(score(first), {first}, length))

    def session_metrics(self, model):
        found, purchases, seen = [], [], set()
        for group, first, targets, shown in self.session_lists(self.session_scorer(model)):
            found.append(len(targets & shown))
            seen |= shown
            bought = {r["product_id"] for r in group.rows if r["event_type"] == "purchase"} - {
                first
            }
            purchases += [bool(bought & shown)] if bought else []
        return {
            "case_count": len(found),
            "hit_rate": mean(n > 0 for n in found),
            "precision_at_k": mean(found) / self.settings["recs_product_page_length"],
            "purchase_hit_rate": mean(purchases),
            "products_shown": len(seen),
            "coverage": len(seen) / len(self.catalogue),
        }

    def lenders(self, window, until):
        words = {
            p: set(re.findall(r"[^\W_]+", self.trait(p, "product_name").lower()))
            for p in self.catalogue
        }
        carriers = Counter(word for name in words.values() for word in name)
        common = {
            w
            for w, n in carriers.items()
            if n / len(words) > self.settings["recs_common_word_share"]
        }
        words = {product: name - common for product, name in words.items()}
        prices = {product: self.price(product, until) for product in words}

        def preference(a, b):
            category = self.trait(a, "category")
            gap = (
                math.inf if None in (prices[a], prices[b]) else round(abs(prices[a] - prices[b]), 6)
            )
            similarity = len(words[a] & words[b]) / len(words[a] | words[b])
            return -similarity, not (category and category == self.trait(b, "category")), gap, b

        def may_lend(a, b):
            return (
                a != b
                and window.count[b] >= self.settings["recs_lender_min_groups"]
                and any(
                    carriers[w] <= self.settings["recs_rare_word_products"]
                    for w in words[a] & words[b]
                )
            )

        return {
            a: min((preference(a, b) for b in words if may_lend(a, b)), default=[None])[-1]
            for a in words
        }

    def cold_start(self):
        window, own = self.training["session"], self.session_scorer("confidence")
        lenders = self.lenders(window, self.cutoffs["session"])
        strategies = {
            "own_history": own,
            "inherited": lambda a: own(lenders[a]) if lenders[a] else {},
            "category_top_sellers": self.session_scorer("category_top_sellers"),
        }
        return {
            strategy: mean(
                bool(targets & shown)
                for _, first, targets, shown in self.session_lists(score)
                if window.count[first] and lenders[first]
            )
            for strategy, score in strategies.items()
        }
