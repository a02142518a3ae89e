"""Inputs from a real PostgreSQL server, and the lists written back to it."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from adbc_driver_postgresql import dbapi
from harness import PROJECT, Build
from loading import Loaded
from random_shop import random_shop

from recs import warehouse
from recs.loader.request import InputError
from recs.marts import LIST_TABLES

INITDB = shutil.which("initdb") or max(
    Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
)
PASSWORD = "swordfish"
KEY = "a key from the environment"

pytestmark = pytest.mark.skipif(not INITDB, reason="PostgreSQL is not installed")


@pytest.fixture(scope="module")
def uri():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # The server will not run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(INITDB).with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "-U",
            "shop",
            "-A",
            "scram-sha-256",
            "--pwfile",
            "password",
            "-E",
            "UTF8",
            "--no-sync",
        )
        run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")
        yield f"postgresql://shop:{PASSWORD}@127.0.0.1:{port}/postgres"
        run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture
def server(uri, monkeypatch):
    monkeypatch.setenv("RECS_WAREHOUSE", uri)

    def execute(*statements):
        with dbapi.connect(uri, autocommit=True) as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            return cursor.fetchall()

    return execute


def test_a_build_reads_the_warehouse_writes_the_lists_back_and_keeps_its_secrets(
    uri, server, tmp_path
):
    lines = random_shop(5)["order_lines"]
    lines = [
        row | {"customer_id": row["customer_id"] and f"{row['customer_id']}@example.com"}
        for row in lines
    ]
    with dbapi.connect(uri, autocommit=True) as connection, connection.cursor() as cursor:
        cursor.adbc_ingest("lines", pa.Table.from_pylist(lines))
    settings = {"recs_order_lines": "warehouse:public.lines", "recs_warehouse_schema": "My Lists"}
    command = [
        PROJECT / "scripts" / "build",
        "--vars",
        json.dumps(settings),
        "-s",
        "+tag:recs_lists",
    ]
    command += ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
    environment = os.environ | {
        "RECS_CUSTOMER_HASH_KEY": KEY,
        "RECS_DATABASE": "recs.duckdb",
        "RECS_OUTPUT": "output",
    }
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    built = Build(tmp_path, True, done.stdout, settings)
    tables = server(
        "select table_name from information_schema.tables where table_schema = 'My Lists'"
    )
    assert {name for (name,) in tables} == set(LIST_TABLES)
    for table in ("recs__recommendations", "recs__customer_recommendations", "recs__products"):
        assert (
            set()
            < set(server(f'select * from "My Lists".{table}'))
            == set(built.rows(f"from {table}"))
        )
    assert set(built.column("select length(customer_id) from recs__customer_recommendations")) == {
        64
    }
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    for secret in (KEY, PASSWORD, "@example.com"):
        assert secret.encode() not in written + done.stdout.encode()


def test_postgresqls_own_types_are_read(server):
    server("""create table "Sales" as select
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid as "Order ID",
        7::numeric as sku, 1.234::numeric as price,
        timestamptz '2025-03-04 10:00+02' as created_at, '{}'::jsonb as unused""")
    assert Loaded({"order_lines": 'warehouse:public."Sales"'}).rows(
        "order_id, product_id, unit_price, ordered_at"
    ) == [("a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "7", 1.234, datetime(2025, 3, 4, 8))]


def test_the_lists_are_written_all_or_nothing_and_views_on_them_stay(server):
    def write(number):
        source = duckdb.connect()
        source.execute(f"create table a as select {number} as n; create table b as from a")
        warehouse.write_tables(source, ["a", "b"], "lists")

    write(1)
    server(
        "create view both_lists as select a.n as a, b.n as b from lists.a, lists.b",
        "alter table lists.b add check (n < 3)",
    )
    write(2)
    with pytest.raises(warehouse.WarehouseError, match="check constraint"):
        write(3)
    assert server("select * from both_lists") == [(2, 2)]
    assert server(
        "select count(*) from information_schema.tables where table_schema = 'lists'"
    ) == [(2,)]


@pytest.mark.parametrize(
    ("table", "password", "message"),
    [
        ("absent", PASSWORD, '"absent" does not exist'),
        ("lines; drop table lines", PASSWORD, "is not a table's name"),
        ("lines", "wrong-password", "authentication failed"),
    ],
)
def test_a_fault_is_named_without_the_password(uri, monkeypatch, table, password, message):
    monkeypatch.setenv("RECS_WAREHOUSE", uri.replace(PASSWORD, password))
    with pytest.raises(InputError, match=message) as refusal:
        Loaded({"order_lines": f"warehouse:{table}"})
    assert password not in str(refusal.value)
