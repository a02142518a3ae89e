"""Runs the loader alone on files that a test writes, without dbt."""

import duckdb

from recs.loader.load import Loader
from recs.loader.request import Request


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


class Loaded:
    """`locations` maps inputs to paths, and `settings` are the rest of a Request."""

    def __init__(self, locations, **settings):
        self.connection = duckdb.connect()
        request = Request({name: str(path) for name, path in locations.items()}, **settings)
        self.summaries = {row.input: row for row in Loader(self.connection, request, "").load()}

    def rows(self, columns, input="order_lines", where="set_aside_reason is null"):
        return self.connection.execute(
            f"select {columns} from {input} where {where} order by all"
        ).fetchall()

    def column(self, name, input="order_lines", **options):
        return [value for (value,) in self.rows(name, input, **options)]


def load(folder, settings=None, **contents):
    """Each keyword is an input, and the text of its one file."""
    paths = {name: write(folder / f"{name}.csv", content) for name, content in contents.items()}
    return Loaded(paths, **settings or {})
