"""A copy of a build, in which a test changes tables and reruns compiled models without dbt."""

import shutil

import duckdb


class Replay:
    def __init__(self, build, folder):
        folder.mkdir(exist_ok=True)
        self.compiled = build.folder / "target" / "compiled"
        self.database = shutil.copy(build.database, folder)

    def execute(self, sql, *parameters):
        with duckdb.connect(self.database) as connection:
            return connection.execute(sql, parameters).df()

    def sql(self, model):
        """The model's SQL with bare table names, so that a CTE can stand in for a table."""
        (path,) = self.compiled.rglob(f"{model}.sql")
        return path.read_text().replace('"recs"."main".', "")

    def rerun(self, *models):
        """Rebuilds the models in order, and returns the last one's rows."""
        steps = [f"create or replace table {model} as {self.sql(model)}\n;" for model in models]
        return self.execute("".join(steps) + f"from {models[-1]}")
