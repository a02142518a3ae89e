"""Publishes the lists of the build before again, as tables and as files."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from recs import database
from recs.arguments import locations, run
from recs.marts import Marts, UnusableError, find_tables, open_marts
from recs.publish import publish
from recs.summary import describe_changes

COPY = "kept_recs__last_"

# The earlier build enters the history again, as of now. The clock is the last build's own, which
# recs_today may have set.
PUBLICATION = """
    create temp table publication as
    with
        builds as (from kept_recs__builds semi join kept_recs__last_build using (shop_id)),
        earlier as (
            from builds semi join kept_recs__last_build using (build_id)
            order by build_number desc limit 1
        ),
        last as (
            select *, greatest(? - built_at, interval 1 second) as elapsed
            from builds order by build_number desc limit 1
        )
    select
        earlier.* replace (
            (select max(build_number) + 1 from kept_recs__builds) as build_number,
            last.built_at + elapsed as built_at,
            last.published_at + elapsed as published_at,
            greatest(last.in_force_at + elapsed, earlier.in_force_at) as in_force_at
        ),
        earlier.published_at as earlier_at
    from earlier, last
"""

# What has changed since is changed back, and stays in the history.
UNDO = """
    create temp table undone as
    select slots.*, publication.published_at, valid_to is null as is_withdrawn
    from kept_recs__slots as slots inner join publication using (shop_id)
    where (valid_from > earlier_at and valid_to is null)
        or (valid_from <= earlier_at and valid_to > earlier_at);

    update kept_recs__slots as slots set valid_to = published_at
    from publication
    where slots.shop_id = publication.shop_id and valid_from > earlier_at and valid_to is null;

    insert into kept_recs__slots by name
    select * exclude (valid_from, valid_to, published_at, is_withdrawn), published_at as valid_from
    from undone where not is_withdrawn;

    insert into kept_recs__builds by name select * exclude (earlier_at) from publication;

    delete from kept_recs__ids where shop_id in (select shop_id from publication);
    insert into kept_recs__ids from kept_recs__last_ids semi join publication using (shop_id);

    delete from recs__list_history;
    insert into recs__list_history by name
    select * exclude (shop_id) from kept_recs__slots semi join publication using (shop_id);

    delete from recs__list_changes;
    insert into recs__list_changes
    select
        placement,
        anchor_id,
        product_id,
        case
            when withdrawn.position is null then 'added'
            when restored.position is null then 'removed'
            else 'moved'
        end,
        restored.position,
        withdrawn.position
    from (from undone where not is_withdrawn) as restored
    full join (from undone where is_withdrawn) as withdrawn using (placement, anchor_id, product_id)
    where restored.position is distinct from withdrawn.position;

    -- The working tables are still the withdrawn build's, and no selection may publish from them.
    delete from int_recs__stamps where model_name = 'int_recs__shop';
"""
RESULTS = ("recs__list_results", "recs__slot_results", "recs__exploration_results")


def restore(marts: Marts) -> str:
    """Returns what the user should know of the difference."""
    earlier, execute = marts.only_row(f"{COPY}build"), marts.connection.execute
    if not earlier:
        raise UnusableError(
            "there is no earlier build to go back to. One is kept, and a rollback uses it up."
        )
    if earlier["is_simulated"] and not marts.build.get("is_simulated", True):
        raise UnusableError("the build before was the demo, which never replaces a real shop.")
    execute(f"use {marts.home}")
    ((sold_out_count,),) = execute(f"""
        select count(distinct product_id) from {COPY}recommendations
        semi join (from recs__products where not is_available) using (product_id)
    """).fetchall()
    execute(PUBLICATION, [datetime.now(UTC).replace(tzinfo=None, microsecond=0)])
    execute(UNDO)
    is_same_shop = marts.build.get("shop_id", earlier["shop_id"]) == earlier["shop_id"]
    for copy in (name for name in marts.tables if name.startswith(COPY)):
        table = "recs__" + copy.removeprefix(COPY)
        # An import with older titles and options would undo the shop's own edits.
        if table in marts.tables and not (is_same_shop and table == "recs__shopify_variants"):
            execute(f"delete from {table}; insert into {table} by name from {copy}")
        execute(f"drop table {copy}")
    if not is_same_shop:
        execute(";".join(f"delete from {table}" for table in RESULTS))
    note = "Rolled back. The next build publishes again, so mend its cause first."
    if sold_out_count:
        note += (
            f"\nThese lists hold {sold_out_count:,} products that the withdrawn build had as "
            "not available."
        )
    return note


def roll_back(path: Path, schema: str, output: Path) -> str:
    if not path.is_file():
        raise UnusableError(f"{path} is no DuckDB file, and only those keep an earlier build.")
    with database.drafted(path) as draft:
        marts = find_tables(draft.path, schema, is_writable=True)
        with marts.connection:
            note = restore(marts)
        marts = open_marts(draft.path, schema, is_writable=True)
        return "\n".join([note, *describe_changes(marts), publish(marts, output, draft)])


def main(argv: Sequence[str] | None = None) -> int:
    places = locations(__doc__, argv)
    return run(lambda: roll_back(places.database, places.schema, places.output), places)
