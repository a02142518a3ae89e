"""Times recs and its peers side by side, with peak memory and ratios. Run it on an idle machine."""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from benchmark_data import DATA_SETS, DBT, ENVIRONMENT, MEMORY_LIMIT, PROJECT, Settings, dbt_command
from benchmark_peers import PEERS, TOP

NIGHTLY = ["--select", "+tag:recs_lists"]
COUNTING = ["--select", "+int_recs__pairs", "--exclude-resource-type", "test"]
TOP_TEN = f"""
    select anchor_key, product_key, confidence from int_recs__pairs
    where window_key = (select min(window_key) from int_recs__windows where signal = ?)
    qualify
        row_number() over (partition by anchor_key order by confidence desc, popularity_rank)
        <= {TOP}
"""
CART_COUNT = 10_000

Result = TypeVar("Result")


@dataclass
class Timing:
    seconds: float
    megabytes: float | None = None
    output: str = ""
    failure: str = ""


def measure(command: Sequence[object], folder: Path, timeout: float | None = None) -> Timing:
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=ENVIRONMENT, stdout=output
        )
        timer = threading.Timer(timeout or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        seconds = time.perf_counter() - started
        output.seek(0)
        failure = "" if not status else "timed out" if timeout and seconds >= timeout else "failed"
        # Linux counts this in kilobytes, and macOS in bytes.
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Timing(seconds, megabytes, output.read(), failure)


def apart(function: Callable[..., Result], *arguments: object) -> Result:
    """Runs a function in another process: a child's peak memory is never below its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def show(job: str, timing: Timing, remark: str = "") -> None:
    memory = f"{timing.megabytes:,.0f} MB" if timing.megabytes else ""
    print(
        f"  {job:<34}{timing.seconds:9.2f} s {memory:>10}  {timing.failure or remark}", flush=True
    )


def dbt(folder: Path, settings: Settings, *arguments: str) -> Timing:
    timing = measure(dbt_command(folder, settings, *arguments), folder)
    if timing.failure:
        raise SystemExit(timing.output)
    return timing


def results(folder: Path) -> list[dict[str, Any]]:
    return list(json.loads((folder / "target" / "run_results.json").read_text())["results"])


def empty_build(nodes: list[dict[str, Any]]) -> Timing:
    """dbt's fixed cost: a project of as many models and tests, all doing nothing."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "dbt_project.yml").write_text(
            "{name: empty, profile: recs, models: {+materialized: table},"
            " flags: {send_anonymous_usage_stats: false}}"
        )
        for number, node in enumerate(nodes):
            home = folder / ("tests" if node["unique_id"].startswith("test.") else "models")
            home.mkdir(exist_ok=True)
            (home / f"node_{number}.sql").write_text("select 1 as one where false")
        measure([DBT, "parse", "--profiles-dir", PROJECT], folder)
        return measure([DBT, "build", "--quiet", "--profiles-dir", PROJECT], folder)


def time_build(job: str, folder: Path, settings: Settings, *selection: str) -> tuple[Timing, float]:
    """Shows a build with its slowest models, and returns it with its seconds beyond dbt's own."""
    timing = dbt(folder, settings, "build", *selection)
    nodes = results(folder)
    fixed = empty_build(nodes).seconds
    show(
        job, timing, f"{timing.seconds / fixed:.2f}x the {fixed:.1f} s of {len(nodes)} empty nodes"
    )
    slowest = sorted(nodes, key=lambda node: -node["execution_time"])[:6]
    print(
        "    slowest:",
        ", ".join(
            f"{node['unique_id'].split('__')[-1]} {node['execution_time']:.1f}" for node in slowest
        ),
    )
    return timing, timing.seconds - fixed


def connect(folder: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(
        folder / "recs.duckdb",
        config={"memory_limit": MEMORY_LIMIT, "preserve_insertion_order": False},
    )
    return connection.execute("set enable_progress_bar = false")


def time_query(connection: duckdb.DuckDBPyConnection, sql: str, *parameters: object) -> float:
    started = time.perf_counter()
    connection.execute(f"create or replace table benchmark as {sql}", parameters)
    seconds = time.perf_counter() - started
    connection.execute("drop table benchmark")
    return seconds


def time_queries(folder: Path, settings: Settings, signal: str) -> tuple[float, float]:
    """Shows the cart macro. Returns the seconds of the pair counts, and of their top ten."""
    compiled = folder / "target" / "compiled" / "recs" / "models" / "counts"
    cart_macro = dbt(
        folder, settings, "compile", "--inline", "{{ recs_cart_recommendations('carts') }}"
    ).output
    carts = f"""
        select group_key as cart_id, product_id
        from int_recs__group_products join int_recs__products using (product_key)
        semi join (from int_recs__kept_groups order by group_key limit {CART_COUNT})
        using (group_key)
    """
    with connect(folder) as connection:
        connection.execute(f"create temp table carts as {carts}")
        show(f"cart macro, up to {CART_COUNT:,} carts", Timing(time_query(connection, cart_macro)))
        counting = sum(
            time_query(connection, (compiled / f"int_recs__{name}.sql").read_text())
            for name in ("product_counts", "pair_counts")
        )
        ((pair_volume, pair_count),) = connection.execute(
            """select sum(pair_volume), (select count(*) from int_recs__pair_counts)
            from int_recs__volumes"""
        ).fetchall()
        print(f"    {pair_volume:,} pairs met, {pair_count:,} kept")
        return counting, time_query(connection, TOP_TEN, signal)


def peer_input(folder: Path, settings: Settings, signal: str) -> list[str]:
    """The file that recs read and its two columns or, where no peer could read it, a clean copy."""
    if "recs_order_lines" in settings:
        mappings: Any = settings.get("recs_columns", {})
        columns = mappings.get("order_lines", {})
        return [
            str(settings["recs_order_lines"]),
            *(columns.get(name, name) for name in ("order_id", "product_id")),
        ]
    with connect(folder) as connection:
        connection.sql(
            """select group_id, product_id from int_recs__groups
            join int_recs__group_products using (signal, group_key)
            join int_recs__products using (product_key)
            where set_aside_reason is null and signal = ?""",
            params=[signal],
        ).write_parquet(str(folder / "groups.parquet"))
    return ["groups.parquet", "group_id", "product_id"]


def prepare(name: str, data: Path, folder: Path) -> Settings:
    return DATA_SETS[name](data, folder)


def benchmark(folder: Path, settings: Settings, arguments: argparse.Namespace) -> None:
    signal = "view" if "recs_events" in settings else "purchase"
    # A scheduled run finds the project already parsed.
    dbt(folder, settings, "parse")
    nightly, nightly_work = time_build("nightly lists", folder, settings, *NIGHTLY)
    from_file = dbt(folder, settings, "build", *COUNTING)
    counting, ranking = apart(time_queries, folder, settings, signal)
    from_file.seconds += ranking
    show("recs: top ten, loaded", Timing(counting + ranking))
    show("recs: top ten, from the file", from_file)

    source = apart(peer_input, folder, settings, signal)
    for peer in arguments.peers:
        timing = measure(
            [sys.executable, PROJECT / "scripts" / "benchmark_peers.py", peer, *source],
            folder,
            arguments.timeout,
        )
        show(
            f"{peer}: top ten, from the file",
            timing,
            f"recs is {timing.seconds / from_file.seconds:.2f}x as fast",
        )
        if not timing.failure:
            loaded, row_count = map(float, timing.output.split()[-2:])
            remark = f"recs is {loaded / (counting + ranking):.2f}x as fast; {row_count:,.0f} rows"
            if peer == "textbook":
                remark += f"; the nightly work is {nightly_work / loaded:.1f}x this"
            show(f"{peer}: top ten, loaded", Timing(loaded), remark)

    if not arguments.nightly_only:
        full, _ = time_build("full build", folder, settings)
        print(f"    {full.seconds / nightly.seconds:.2f}x the nightly lists")
        for script in ("export", "report"):
            show(
                script,
                measure(
                    [DBT.with_name("python"), PROJECT / "scripts" / f"{script}.py"],
                    folder,
                ),
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data_sets", nargs="+", choices=DATA_SETS, metavar="DATA_SET", help=", ".join(DATA_SETS)
    )
    parser.add_argument(
        "--data", type=Path, default=Path(), help="the folder of the public data sets"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the prepared files and builds"
    )
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument(
        "--timeout", type=float, default=600, help="the seconds that a peer may take"
    )
    parser.add_argument(
        "--nightly-only", action="store_true", help="skip the full build, exports and report"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.data_sets:
            print(name, flush=True)
            folder = (arguments.keep or Path(scratch)).resolve() / name
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "recs.duckdb").unlink(missing_ok=True)
            benchmark(folder, apart(prepare, name, arguments.data, folder), arguments)


if __name__ == "__main__":
    main()
