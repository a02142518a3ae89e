"""Makes Spark ready for a build, and says in one line why it cannot be."""

import importlib.util
import os
import shutil
from pathlib import Path

from recs.marts import UnusableError


def prepare() -> Path:
    """Returns the folder that the tables go to."""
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
    os.environ["SPARK_SCALA_VERSION"] = "2.13"
    return Path("spark-warehouse/recs.db")
