"""A build over the database and the output folder that the first release left."""

import io
import json
import os
import subprocess
import tarfile

import pytest
from harness import PROJECT, Build
from random_shop import SETTINGS, random_shop, write_shop

RELEASE = "8c7f0eb"


def run_build(project, folder):
    command = [project / "scripts" / "build", "--vars", json.dumps(SETTINGS)]
    command += ["--target-path", folder / project.name, "--log-path", folder / "logs"]
    environment = {name: value for name, value in os.environ.items() if "RECS_" not in name}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    built = Build(folder, True, done.stdout, SETTINGS)
    return {
        "columns": set(
            built.rows("""select table_name, column_name, data_type from duckdb_columns()
                where table_name ^@ 'recs__'""")
        ),
        "files": set((folder / "output").rglob("*")),
        "names": set(
            built.rows("""select protocol, model from recs__model_comparison
                union select 'placement', placement from recs__recommendations
                union select 'placement', placement from recs__customer_recommendations
                union select 'belief', belief from recs__verdicts
                union select 'strategy', strategy from recs__cold_start""")
        ),
        "arms": built.rounded("from recs__test_assignments"),
        "plain": built.rounded("""select columns(lambda c: c not like 'estimated%')
            from recs__model_comparison where model not in ('blend', 'expected_value')"""),
    }


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=PROJECT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy has no commit {RELEASE}")
    release = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(release, filter="data")
    # The release runs in today's environment, and must not install its own over it.
    (release / ".venv").symlink_to(PROJECT / ".venv")
    with (release / "scripts" / "environment.sh").open("a") as environment:
        environment.write("require() { :; }\n")
    folder = write_shop(tmp_path_factory.mktemp("shop"), random_shop(4, group_count=900))
    before = run_build(release, folder)
    written = {path: path.stat().st_mtime_ns for path in before["files"] if path.is_file()}
    return before, run_build(PROJECT, folder), written


@pytest.mark.parametrize("kind", ["columns", "files", "names"])
def test_every_released_name_is_still_there(builds, kind):
    before, after, _ = builds
    assert set() < before[kind] <= after[kind]


def test_every_released_file_is_written_anew(builds):
    *_, written = builds
    assert [path for path, time in written.items() if path.stat().st_mtime_ns == time] == []


@pytest.mark.parametrize("kind", ["arms", "plain"])
def test_customers_keep_their_arms_and_the_plain_models_their_figures(builds, kind):
    before, after, _ = builds
    assert before[kind] and after[kind] == before[kind]


def test_every_released_table_is_still_a_model(builds):
    before, *_ = builds
    models = {path.stem for path in (PROJECT / "models" / "marts").rglob("*.sql")}
    assert {table for table, *_ in before["columns"]} <= models
