"""The demo on a Spark cluster of two executors, against the same shop on DuckDB."""

import json
import os
import shutil
import subprocess

import duckdb
import pytest
from harness import PROJECT, STAMP, build

SETTINGS = {"recs_demo_orders": 6000, "recs_demo_sessions": 4000, "recs_support_floor": 20}

pytestmark = pytest.mark.skipif(
    not shutil.which("java"), reason="Spark needs Java, and none was found"
)


def test_spark_gives_the_same_tables(tmp_path):
    command = [PROJECT / "scripts" / "build", "--target", "spark", "--vars", json.dumps(SETTINGS)]
    command += ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
    cluster = {
        "SPARK_MASTER": "local-cluster[2,1,2048]",
        "SPARK_PARTITIONS": "2",
        "RECS_OUTPUT": "output",
    }
    spark = subprocess.run(
        command, cwd=tmp_path, env=os.environ | cluster, capture_output=True, text=True
    )
    assert spark.returncode == 0, spark.stdout[-5000:] + spark.stderr[-5000:]
    assert "simulated" in (tmp_path / "output" / "report.html").read_text().lower()

    expected = build(tmp_path / "duckdb", SETTINGS)
    exports = sorted((tmp_path / "output").rglob("recs__*.parquet"))
    assert {"recs__recommendations", "recs__model_comparison"} < {path.stem for path in exports}
    for path in exports:
        query = f"select columns(lambda c: c not in {STAMP}) from {{}} order by all"
        found = duckdb.execute(query.format("read_parquet(?)"), [str(path)]).fetchall()
        wanted = expected.rows(query.format(path.stem))
        assert len(found) == len(wanted), path.stem
        for row, wanted_row in zip(found, wanted, strict=True):
            assert list(row) == [
                pytest.approx(cell, rel=1e-6, abs=1e-9) if isinstance(cell, float) else cell
                for cell in wanted_row
            ], path.stem
