"""Work on a DuckDB file is done on a copy, which then takes its place in one rename."""

import glob
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from recs.marts import UnusableError


def lock(database: Path) -> duckdb.DuckDBPyConnection:
    """Waits for the database's lock, and then names its holder, where dbt gives a traceback."""
    wait = os.environ.get("RECS_LOCK_WAIT", "30")
    if not wait.isdecimal():
        raise UnusableError(f"RECS_LOCK_WAIT must be a whole number of seconds, but is {wait!r}.")
    database.parent.mkdir(parents=True, exist_ok=True)
    for waited in range(int(wait) + 1):
        try:
            return duckdb.connect(database)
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


@dataclass
class Draft:
    path: Path
    original: Path

    def commit(self) -> None:
        """Every connection to the draft must be closed."""
        with duckdb.connect(self.path) as connection:
            connection.execute("checkpoint")
        self.path.replace(self.original)


@contextmanager
def drafted(database: Path) -> Iterator[Draft]:
    """The original stays locked, so that no write to it is lost. What is not committed goes."""
    original = database.resolve()
    prefix = f".{original.name}.draft-"
    # Closing any handle on the file would release the lock, so this one stays open as long.
    with lock(database) as connection, original.open("rb") as source:
        connection.execute("checkpoint")
        for killed in original.parent.glob(glob.escape(prefix) + "*"):
            shutil.rmtree(killed)
        with tempfile.TemporaryDirectory(prefix=prefix, dir=original.parent) as folder:
            # The file's name is the catalog's, which its views spell out.
            path = Path(folder) / database.name
            with path.open("wb") as copy:
                shutil.copyfileobj(source, copy, 1 << 22)
            shutil.copystat(original, path)
            with suppress(PermissionError):
                os.chown(path, original.stat().st_uid, original.stat().st_gid)
            yield Draft(path, original)
