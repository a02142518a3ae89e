"""The project's own shape, and dbt's unit tests."""

import json
from pathlib import Path

import pytest
from harness import run_project

FLOW = ["demo", "staging", "catalogue", "activity", "counts", "links", "learning"]
FLOW += ["recommenders", "lists", "history", "evaluation", "experiment", "audit", "marts"]


@pytest.fixture(scope="module")
def models(demo):
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"]
    return {name: node for name, node in nodes.items() if node["resource_type"] == "model"}


def test_data_flows_one_way_through_the_folders(models):
    depth = {name: FLOW.index(Path(node["path"]).parts[0]) for name, node in models.items()}
    assert [
        (name, parent)
        for name, node in models.items()
        for parent in node["depends_on"]["nodes"]
        if depth.get(parent, 0) > depth[name]
    ] == []


def test_every_model_is_described(models):
    assert [name for name, node in models.items() if not node["description"]] == []


def test_every_recommender_has_the_same_columns(demo, models):
    shapes = {
        tuple(demo.column(f"describe {node['name']}"))
        for node in models.values()
        if node["path"].startswith("recommenders")
    }
    columns = ("window_key", "cue_key", "product_key", "score", "reason")
    assert shapes == {columns, (*columns, "worth")}


def test_the_unit_tests_pass(demo, tmp_path):
    result = run_project(demo.copy(tmp_path).folder, {}, ["test", "--select", "test_type:unit"])
    assert result.succeeded, result.log
    assert result.log.count(" PASS ") > 30
