"""Waits for the database's lock, then names its holder in one line, where dbt gives a traceback."""

import os
import sys
import time

import duckdb


def main() -> None:
    database = os.environ.get("RECS_DATABASE", "recs.duckdb")
    wait = os.environ.get("RECS_LOCK_WAIT", "30")
    if not wait.isdecimal():
        sys.exit(f"recs: RECS_LOCK_WAIT must be a whole number of seconds, but is {wait!r}.")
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
    sys.exit(f"recs: cannot open {database}. {cause}")


if __name__ == "__main__":
    main()
