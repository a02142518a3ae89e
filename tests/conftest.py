import pytest
from harness import build


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The full default build of the simulated shop, dbt's data tests included."""
    return build(tmp_path_factory.mktemp("demo"))
