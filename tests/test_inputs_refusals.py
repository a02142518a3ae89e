"""A broken or ambiguous input is refused with a message that names it, the cause and the remedy."""

import pytest
from harness import try_build

ORDERS = "order_id,product_id,ordered_at\n"
EVENTS = "session_id,product_id,event_type,occurred_at\n"
ANSWERS = "order_id,product_id,origin\n"
LINKS = "anchor_id,product_id\n"
ARMS = "customer_id,variant,assigned_at\n"
LISTS = "model,protocol,anchor_id,product_id,score\n"

# Inputs fail independently, so each build tries a fault in all eight: a file, then its message.
BUILDS = {
    "files": {
        "order_lines": (ORDERS, "no rows. Columns found: order_id, product_id, ordered_at"),
        "events": (None, "no file found at events.csv"),
        "products": ("Thing,price\na,1\n", "no column for product_id. Columns found: Thing, price"),
        "answer_key": (ANSWERS + "1,a,seed\n2,b", "line 3 of answer_key.csv has fewer cells"),
        "true_complements": (LINKS + "a,b,c\n", "line 2 of true_complements.csv has more cells"),
        "overrides": ("", "overrides.csv is empty"),
        "challengers": (LISTS + 'm,basket,"a,b,1\nm,basket,a,c,1\n', "quote that is not closed"),
        "assignments": (ARMS.replace("variant", "arm,arm"), "two columns called 'arm'"),
    },
    "values": {
        "order_lines": (
            ORDERS + "1,a,01/02/2025\n2,a,03/04/2025\n",
            "'01/02/2025', could have the day or the month first. "
            "To say which, set recs_date_format",
        ),
        "events": (EVENTS + "4.50012E+12,a,view,2025-03-04\n", "4.50012E+12 has been rounded"),
        "products": ("sku,price\na,1.234\nb,5\n", "1.234 may have a decimal mark or a thousands"),
        "answer_key": (ANSWERS + "1,,seed\n", "1 of 1 are set aside as 'no product_id'"),
        "true_complements": (LINKS.encode() + b"caf\xe9,b\n", "Set recs_encoding"),
        "overrides": (
            "action,product_id,ends_on\n" + "block,a,\n" * 99 + "block,b,soon\n",
            "ends_on cannot be read in 1 of 100 rows, such as 'soon'",
        ),
        "challengers": (LISTS + "m,basket,a,b,high\n", "score cannot be read in 1 of 1 rows"),
        "assignments": (
            ARMS + "a,control,25/03/2025\nb,control,03/26/2025\n",
            "'25/03/2025' has the day first and '03/26/2025' the month",
        ),
    },
}


@pytest.mark.parametrize("faults", BUILDS.values(), ids=BUILDS)
def test_each_input_is_refused_with_its_cause(tmp_path, faults):
    for name, (content, _) in faults.items():
        if content is not None:
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / f"{name}.csv").write_bytes(data)
    settings = {f"recs_{name}": f"{name}.csv" for name in faults}
    result = try_build(tmp_path, settings, "+int_recs__product_mentions +int_recs__assignments")
    assert not result.succeeded
    for name, (_, message) in faults.items():
        about_input = [line for line in result.log.splitlines() if f"recs_{name}: " in line]
        assert any(message in line for line in about_input), result.log
