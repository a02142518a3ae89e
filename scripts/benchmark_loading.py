"""Times the loader's step of a build, turn about with DuckDB's own typed read of the same CSV."""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

import duckdb

from benchmark_data import MEMORY_LIMIT, build

ROUNDS = 3


def time_typed_read(path: Path, folder: Path) -> float:
    config = {"memory_limit": MEMORY_LIMIT, "preserve_insertion_order": "false"}
    with duckdb.connect(folder / "typed.duckdb", config={**config}) as connection:
        started = time.perf_counter()
        connection.execute("create table lines as from read_csv(?)", [str(path)])
        return time.perf_counter() - started


def time_loader(location: str, folder: Path) -> float:
    build(folder, {"recs_order_lines": location}, "+stg_recs__inputs")
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    return float(results[-1]["execution_time"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, help="order lines that need no mapping")
    parser.add_argument("--table", help="the same lines in RECS_WAREHOUSE, such as public.lines")
    arguments = parser.parse_args()
    locations = [str(arguments.csv.resolve())]
    locations += [f"warehouse:{arguments.table}"] if arguments.table else []
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            typed = time_typed_read(arguments.csv, Path(folder))
            loads = [time_loader(at, Path(folder, str(n))) for n, at in enumerate(locations)]
            rounds.append([typed, *loads])
    typed, *loads = map(statistics.median, zip(*rounds, strict=True))
    print(f"typed read_csv: {typed:.1f} s")
    for location, seconds in zip(locations, loads, strict=True):
        print(f"{location}: {seconds:.1f} s, {seconds / typed:.1f} times that")


if __name__ == "__main__":
    main()
