"""Product recommendations for shops: the loader, the command, the exports and the report."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE / "project").is_dir()
# A wheel carries the dbt project inside the package. In a clone, the package is inside the project.
PROJECT = PACKAGE / "project" if IS_INSTALLED else PACKAGE.parent.parent
