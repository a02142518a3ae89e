"""recs installed as a package in a throwaway dbt project whose own models are the inputs."""

import json
import shutil
import subprocess

import pytest
import yaml
from harness import PROJECT, run_dbt
from random_shop import random_shop, write_shop

PROFILE = {
    "target": "dev",
    "outputs": {
        "dev": {"type": "duckdb", "path": "recs.duckdb", "schema": "analytics", "threads": 2}
    },
}
MAPPINGS = {
    "recs_order_lines": "{{ ref('my_shop', 'order_lines') }}",
    "recs_events": "{{ ref('my_shop', 'events') }}",
}
CART_MODEL = """
with carts as (select 7 as cart_id, 'P1' as product_id union all select 7, 'P2')
select * from ({{ recs.recs_cart_recommendations("carts", "PLACEMENT") }})
"""


@pytest.fixture(scope="module")
def git_package(tmp_path_factory):
    """The project as it stands, committed to a repository of its own."""
    repository = tmp_path_factory.mktemp("repository")
    for name in ("analyses", "macros", "models", "scripts", "seeds", "tests/invariants"):
        shutil.copytree(PROJECT / name, repository / name)
    shutil.copy(PROJECT / "dbt_project.yml", repository)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Package"], ["tag", "under-test"]):
        subprocess.run(
            ["git", *identity, *command], cwd=repository, check=True, capture_output=True
        )
    return {"git": repository.as_uri(), "revision": "under-test"}


def build_host(folder, package, inputs, cart_placement=None):
    write_shop(folder, random_shop(4))
    project = {
        "name": "my_shop",
        "profile": "my_shop",
        "flags": {"send_anonymous_usage_stats": False},
    }
    files = {
        "dbt_project.yml": yaml.dump(project | {"vars": {name: MAPPINGS[name] for name in inputs}}),
        "profiles.yml": yaml.dump({"my_shop": PROFILE}),
        "packages.yml": yaml.dump({"packages": [package]}),
        "models/order_lines.sql": "from 'order_lines.csv'",
        "models/events.sql": "from 'events.csv'",
    }
    if cart_placement:
        files["models/cart_lists.sql"] = CART_MODEL.replace("PLACEMENT", cart_placement)
    (folder / "models").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    installed = run_dbt(folder, ["deps"])
    assert installed.succeeded, installed.log
    return run_dbt(folder, ["build", "--warn-error"])


@pytest.mark.parametrize(
    ("inputs", "protocols", "cart_placement"),
    [
        (["recs_order_lines"], {"basket"}, "basket"),
        (["recs_events"], {"basket", "session"}, "product_page"),
        (["recs_order_lines", "recs_events"], {"basket", "session"}, "bought_together"),
    ],
    ids=["orders", "events", "both"],
)
def test_a_host_builds_from_a_git_url(tmp_path, git_package, inputs, protocols, cart_placement):
    host = build_host(tmp_path, git_package, inputs, cart_placement)
    assert host.succeeded, host.log
    assert set(host.column("select protocol from analytics.recs__model_comparison")) == protocols
    assert set(host.column("select placement from analytics.recs__recommendations")) == {
        "basket",
        "bought_together",
        *(["product_page"] if "session" in protocols else []),
    }
    cart = host.column("select product_id from analytics.cart_lists")
    assert len(set(cart) - {"P1", "P2"}) == (10 if cart_placement == "product_page" else 5)

    manifest = json.loads((tmp_path / "target" / "manifest.json").read_text())
    ours = [node for node in manifest["nodes"].values() if node["package_name"] == "recs"]
    assert {node["resource_type"] for node in ours} == {"model", "test", "analysis"}
    assert not manifest["unit_tests"]
    assert all("recs_" in node["name"] and "demo" not in node["name"] for node in ours)


def test_a_host_with_no_input_gets_one_message(tmp_path):
    host = build_host(tmp_path, {"local": str(PROJECT)}, [])
    assert not host.succeeded
    assert "ERROR=1 " in host.log
    assert "recs_order_lines" in host.log
    assert "OK created sql view model analytics.order_lines" in host.log
