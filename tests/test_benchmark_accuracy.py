"""The yardstick must be right too."""

import re

import numpy as np
import pytest
from scipy import sparse

from benchmark_accuracy import Holdout, compare, ease_hits


def test_ease_is_a_ridge_regression_of_each_product_on_the_others():
    rng = np.random.default_rng(0)
    training, contexts, targets = (rng.random((3, 200, 12)) < 0.3).astype(float)
    contexts[:, 0] = 1
    targets[contexts > 0] = 0
    weights = np.zeros((12, 12))
    for product in range(12):
        others = np.arange(12) != product
        x = training[:, others]
        weights[others, product] = np.linalg.solve(
            x.T @ x + 10 * np.eye(11), x.T @ training[:, product]
        )
    best = np.where(contexts > 0, -np.inf, contexts @ weights).argmax(axis=1)

    holdout = Holdout(*map(sparse.csr_array, (training, contexts, targets)), list_length=1)
    assert list(ease_hits(holdout, 10)) == list(targets[np.arange(200), best] > 0)


def test_the_benchmark_scores_the_builds_own_cases(demo, capsys):
    compare("demo", demo.database, max_products=5_000)
    printed = capsys.readouterr().out
    blends = demo.records(
        "from recs__list_scores where model = 'blend' and served_as = 'cart' order by protocol"
    )
    ease_rates = re.findall(r"  EASE ([\d.]+)%", printed)
    assert len(blends) == 2
    for blend, ease_rate in zip(blends, ease_rates, strict=True):
        heading = f"{blend['protocol']}: {blend['case_count']:,} cases"
        assert f"{heading}\n  blend {blend['hit_rate']:.1%}" in printed
        # Cases out of step with their targets would leave EASE far behind.
        assert float(ease_rate) / 100 == pytest.approx(blend["hit_rate"], rel=0.1)
