"""Shows a build's progress and its faults from dbt's JSON log. All of it stays in dbt's file."""

import json
import re
import time
from collections.abc import Iterable

# The events that give a cause. dbt reports a fault under other names too.
FAULTS = {
    "MainEncounteredError",
    "RunResultError",
    "RunResultWarning",
    "NoNodesForSelectionCriteria",
    "NothingToDo",
}
STEP_COUNT = 10


def show_progress(log: Iterable[str]) -> None:
    start, shown = time.monotonic(), -1
    causes: list[str] = []
    for line in log:
        try:
            event = json.loads(line)
            name, message, data = event["info"]["name"], event["info"]["msg"], event["data"]
        except (ValueError, KeyError, TypeError):
            print(line, end="", flush=True)
            continue
        if name == "LogStartLine":
            step = STEP_COUNT * (data["index"] - 1) // data["total"]
            if step > shown:
                shown, node = step, data["node_info"]["node_name"]
                print(
                    f"{step / STEP_COUNT:4.0%}  {time.monotonic() - start:4.0f} s  {node}",
                    flush=True,
                )
        elif name in FAULTS and (cause := _cause(message)) not in causes:
            causes.append(cause)
            print(cause, flush=True)


def _cause(message: str) -> str:
    """A refusal of ours without dbt's wrapping, and any other fault whole."""
    if "Out of Memory Error" in message:
        need = "RECS_SPILL_LIMIT" if "max_temp_directory_size" in message else "RECS_MEMORY_LIMIT"
        step = message.strip().splitlines()[0]
        return f"{step}\nThis step needs more than {need} allows. Raise it, or pass less history."
    ours = re.search(r"(\brecs_\w+: |--empty would ).*?(?=\n\s*> in macro|\Z)", message, re.DOTALL)
    return re.sub(r"\n +", "\n", ours[0]).strip() if ours else message.strip()
