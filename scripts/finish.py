"""Writes the exports and the report after a good build."""

import sys
from pathlib import Path

from export import write_exports
from marts import Marts, run
from report import write_report


def write_all(marts: Marts, output: Path) -> str:
    return "\n".join(["", write_exports(marts, output), write_report(marts, output)])


if __name__ == "__main__":
    # A selection may stop short of the lists, and then there is rightly nothing to write.
    sys.exit(run(write_all, __doc__, [], may_be_unfinished="--after-selection" in sys.argv))
