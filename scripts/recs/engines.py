"""Makes DuckDB or Spark ready for a build, and says in one line why it cannot be."""

import importlib.util
import os
import shutil
import time
from pathlib import Path

import duckdb

from recs.marts import UnusableError


def await_duckdb() -> None:
    """Waits for the database's lock, and then names its holder, where dbt gives a traceback."""
    database = os.environ.get("RECS_DATABASE", "recs.duckdb")
    wait = os.environ.get("RECS_LOCK_WAIT", "30")
    if not wait.isdecimal():
        raise UnusableError(f"RECS_LOCK_WAIT must be a whole number of seconds, but is {wait!r}.")
    Path(database).parent.mkdir(parents=True, exist_ok=True)
    for waited in range(int(wait) + 1):
        try:
            duckdb.connect(database).close()
            return
        except duckdb.IOException as error:
            cause = str(error).split(". ")[0]
        if "Could not set lock" not in cause:
            break
        if not waited:
            print(
                f"recs: waiting up to {wait} s for another process to close {database}", flush=True
            )
        time.sleep(1)
    raise UnusableError(f"cannot open {database}. {cause}")


def prepare_spark() -> None:
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=f"{home}/bin" if home else None):
        raise UnusableError(
            "Spark needs Java 17 or later, and none was found. Install it, or set JAVA_HOME."
        )
    pyspark = importlib.util.find_spec("pyspark")
    if not pyspark or not pyspark.origin:
        raise UnusableError("Spark needs its adapter. Run: pip install 'dbt-spark[session]'")
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    os.environ.setdefault("SPARK_HOME", str(Path(pyspark.origin).parent))
    os.environ.update(SPARK_SCALA_VERSION="2.13", RECS_DATABASE="spark-warehouse/recs.db")
