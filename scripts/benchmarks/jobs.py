"""Times `recs build` beside pandas and `implicit` on the whole job, from the file to the lists.

Run it on an idle machine, as: python -m benchmarks.jobs SHAPE.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import duckdb

from benchmark_data import PROJECT, Settings, dbt_command
from benchmark_speed import NIGHTLY, apart, measure, results, show
from benchmarks.shapes import SHAPES, prepare
from recs.sql import quoted

# Both tools' lists, on days that neither has seen.
QUALITY = """
    with
        later as (select distinct order_id, customer_id, product_id, ordered_at from {later}),
        anchors as (
            select order_id, arg_min(product_id, md5(order_id || product_id)) as anchor_id
            from later group by order_id having count(*) > 1
        ),
        next_orders as (
            from later semi join ({customers}) using (customer_id)
            qualify rank() over (partition by customer_id order by ordered_at, order_id) = 1
        )
    select
        (
            select count(distinct order_id) from anchors
            join ({products}) using (anchor_id) semi join later using (order_id, product_id)
        ) / (select count(*) from anchors),
        (
            select count(distinct customer_id) from next_orders
            semi join ({customers}) using (customer_id, product_id)
        ) / (select nullif(count(distinct customer_id), 0) from next_orders)
"""


def quality(folder: Path, is_peer: bool) -> str:
    def table(path: str) -> str:
        return f"read_csv({quoted(folder / path)}, all_varchar = true)"

    products, customers = (
        f"from {table(f'peer_{name}.csv')}" for name in ("products", "customers")
    )
    if not is_peer:
        products = f"""from {table("output/lists/recommendations.csv")}
            where placement in ('bought_together', 'product_page') and cast(position as int) <= 5"""
        customers = f"""from {table("output/lists/customer_recommendations.csv")}
            where placement = 'email'"""
    later = f"""(select order_id::text as order_id, customer_id::text as customer_id,
        product_id::text as product_id, ordered_at from {quoted(folder / "later.parquet")})"""
    query = QUALITY.format(later=later, products=products, customers=customers)
    ((product_rate, customer_rate),) = duckdb.execute(query).fetchall()
    for_customers = "no lists" if customer_rate is None else f"{customer_rate:.1%}"
    return f"hit rate {product_rate:.1%} for products, {for_customers} for customers"


def compare(folder: Path, settings: Settings, job: str) -> None:
    (folder / "recs.duckdb").unlink(missing_ok=True)
    # A scheduled run finds the project already parsed.
    measure(dbt_command(folder, settings, "parse"), folder)
    command = [PROJECT / "scripts" / "build", "--vars", json.dumps(settings)]
    command += ["--target-path", folder / "target", "--log-path", folder / "logs"]
    ours = measure([*command, *(NIGHTLY if job == "nightly" else [])], folder)
    if ours.failure:
        print(ours.output)
        return
    size = (folder / "recs.duckdb").stat().st_size / 2**30
    show(f"recs, {job}", ours, f"{apart(quality, folder, False)}; database {size:.1f} GB")
    nodes = sorted(results(folder), key=lambda node: -node["execution_time"])
    times = [f"{node['unique_id'].split('__')[-1]} {node['execution_time']:.1f}" for node in nodes]
    print(
        f"    {sum(node['execution_time'] for node in nodes):.0f} s in dbt:", ", ".join(times[:12])
    )
    peer = measure([sys.executable, Path(__file__).with_name("peer.py"), job], folder)
    remark = "" if peer.failure else apart(quality, folder, True)
    show(f"implicit, {job}", peer, f"{remark}; recs is {peer.seconds / ours.seconds:.2f}x as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shapes", nargs="+", choices=SHAPES, metavar="SHAPE", help=", ".join(SHAPES)
    )
    parser.add_argument("--lines", type=float, nargs="+", default=[2], help="in millions")
    parser.add_argument("--jobs", nargs="+", choices=["nightly", "comparison"], default=["nightly"])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the files and the builds")
    arguments = parser.parse_args()
    for name in arguments.shapes:
        for millions in arguments.lines:
            print(f"{name}, {millions:g} million lines", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                folder = (arguments.keep or Path(scratch)).resolve() / f"{name}_{millions:g}"
                folder.mkdir(parents=True, exist_ok=True)
                settings = apart(prepare, SHAPES[name], round(millions * 10**6), folder)
                for job in arguments.jobs:
                    compare(folder, settings, job)


if __name__ == "__main__":
    main()
