"""The `recs` command."""

import sys
from collections.abc import Callable, Sequence

from recs import build, export, report, rollback

COMMANDS: dict[str, Callable[[Sequence[str]], int]] = {
    "build": build.main,
    "report": report.main,
    "export": export.main,
    "rollback": rollback.main,
}
USAGE = """usage: recs {build,report,export,rollback} [options]

  build    make the lists, the exports and the report; takes the options of `dbt build`
  report   draw the report again from the last build
  export   write the exports again from the last build
  rollback publish the lists of the build before again

example: recs build --vars '{recs_order_lines: orders.csv}'"""


def main(argv: Sequence[str] | None = None) -> int:
    name, *arguments = (sys.argv[1:] if argv is None else argv) or [""]
    if name in COMMANDS:
        return COMMANDS[name](arguments)
    is_asked = name in ("-h", "--help")
    print(USAGE, file=sys.stdout if is_asked else sys.stderr)
    return 0 if is_asked else 2
