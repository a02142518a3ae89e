import pytest
from harness import build


def pytest_collection_modifyitems(items):
    """Spark's one test is the longest by far, so it starts first and the rest run beside it."""
    items.sort(key=lambda item: item.path.name != "test_spark.py")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The full default build of the simulated shop, dbt's data tests included."""
    return build(tmp_path_factory.mktemp("demo"))
