"""The whole-job benchmark's shops, and the refusal to fill a disk."""

import duckdb
import pytest

from benchmarks.shapes import SHAPES, prepare
from recs.progress import _cause


def test_no_tool_sees_the_days_that_judge_it(tmp_path):
    prepare(SHAPES["few_products"], 5000, tmp_path)
    ((last, first),) = duckdb.execute(
        "select (select max(ordered_at) from read_csv(?)), min(ordered_at) from read_parquet(?)",
        [str(tmp_path / "lines.csv"), str(tmp_path / "later.parquet")],
    ).fetchall()
    assert last < first


def test_too_much_spill_names_its_setting(tmp_path):
    limits = {"memory_limit": "50MB", "max_temp_directory_size": "1MB", "threads": 1}
    connection = duckdb.connect(tmp_path / "x.duckdb", config=limits)
    with pytest.raises(duckdb.OutOfMemoryException) as error:
        connection.execute("create table t as from range(30000000) order by hash(range)")
    assert "RECS_SPILL_LIMIT" in _cause(str(error.value))
