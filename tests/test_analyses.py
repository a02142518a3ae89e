"""What analysts get: the ready-made questions, and a description on every table and column."""

import pytest
from harness import PROJECT, run_project


@pytest.fixture(scope="module")
def ask(demo):
    compiled = run_project(demo.folder, {}, ["compile", "--select", "path:analyses"])
    assert compiled.succeeded, compiled.log
    folder = demo.folder / "target" / "compiled" / "recs" / "analyses"
    return lambda name: demo.records((folder / f"recs_{name}.sql").read_text())


def true_links(demo):
    return {
        frozenset(names)
        for names in demo.rows(
            """select anchors.product_name, products.product_name
            from demo_recs__true_complements as links
            join recs__products as anchors on links.anchor_id = anchors.product_id
            join recs__products as products on links.product_id = products.product_id"""
        )
    }


def test_why_gives_the_evidence_for_one_product(ask):
    rows = ask("why_is_this_recommended")
    assert len(rows) == 5 + 5 + 10
    assert all(row["adjusted_lift"] > 1.5 for row in rows if row["reason"] == "complement")


def test_the_strongest_complements_and_bundles_are_true_links(ask, demo):
    links = true_links(demo)
    assert {
        frozenset((row["anchor_name"], row["product_name"]))
        for row in ask("strongest_complements")[:10]
    } < links
    assert {
        frozenset((row["anchor_name"], row["first_add_on"]))
        for row in ask("bundles_worth_trying")[:5]
    } < links


def test_products_that_nothing_leads_to_are_in_no_list(ask, demo):
    on_sale = set(demo.column("select product_id from recs__products where is_recommendable"))
    shown = set(demo.column("select product_id from recs__recommendations"))
    assert {row["product_id"] for row in ask("products_nothing_leads_to")} == on_sale - shown


def test_whole_carts_get_full_lists(ask):
    assert [row["position"] for row in ask("lists_for_whole_carts")] == [1, 2, 3, 4, 5] * 10


def test_every_public_table_and_column_is_described_in_the_database(demo):
    described = demo.rows(
        """select table_name, comment from duckdb_tables() union all
        select view_name, comment from duckdb_views() union all
        select table_name, comment from duckdb_columns()"""
    )
    public = [(table, comment) for table, comment in described if table.startswith("recs__")]
    assert {table for table, _ in public} == {
        path.stem for path in (PROJECT / "models" / "marts").rglob("*.sql")
    }
    assert [table for table, comment in public if not comment] == []
