"""The manual's commands, queries and links."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from harness import PROJECT, Build

PAGES = [*sorted((PROJECT / "docs").glob("*.md")), *sorted(PROJECT.glob("*.md"))]
FIRST_DAY = PROJECT / "docs" / "first-day.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def commands(page):
    for block in blocks(page, "sh"):
        for line in re.split(r"(?<!\\)\n(?! )", block):
            if words := shlex.split(line.replace("\\\n", ""), comments=True):
                yield words


def test_the_first_day_goes_as_it_is_told(demo, tmp_path):
    for name, rows in {
        "orders": "from demo_recs__order_lines where ordered_at > '2025-03-01'",
        "products": "from demo_recs__products",
    }.items():
        demo.rows(f"copy ({rows}) to '{tmp_path / name}.csv'")
    (tmp_path / "rules.csv").write_text(blocks(FIRST_DAY, "csv")[-1])
    environment = {name: value for name, value in os.environ.items() if "RECS_" not in name}
    environment |= {f"DBT_{name.upper()}_PATH": str(tmp_path / name) for name in ("target", "log")}
    for words in commands(FIRST_DAY):
        command = [sys.executable, "-m", *words]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    (query,) = blocks(FIRST_DAY, "sql")
    position, name, reason = Build(tmp_path, True, "", {}).rows(query)[0]
    assert (position, "Filter" in name, reason) == (1, True, "pinned")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_other_commands_name_real_scripts_options_and_settings(page, demo):
    settings = yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]
    for words in commands(page):
        if "--vars" in words:
            assert yaml.safe_load(words[words.index("--vars") + 1]).keys() <= settings.keys()
        for script in (word for word in words if word.endswith(".py")):
            path = PROJECT / script.removeprefix("dbt_packages/recs/")
            usage = subprocess.check_output([sys.executable, path, "--help"], text=True)
            assert [word for word in words if word[:2] == "--" and word not in usage] == []
    for query in blocks(page, "sql"):
        if "{{" not in query:
            assert demo.rows(f"describe {query}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], path
