"""Which customer ids are personal data in themselves."""

from duckdb import DuckDBPyConnection

from recs.sql import quoted

OWNER_ONLY = 0o600

# An email address, or a phone number: with a plus, with gaps, or of ten to twelve digits.
CONTACT = r".+@.+|'?\+[0-9 ().-]{7,}|\(?[0-9]{2,5}\)?[ .-][0-9 .-]{6,}|[0-9]{10,12}"


def holds_contacts(connection: DuckDBPyConnection, query: str) -> bool:
    """Whether a query has a customer column with an email address or a phone number in it."""
    names = {row[0] for row in connection.execute(f"describe {query}").fetchall()}
    return any(
        connection.execute(
            f"select 1 from ({query}) where (strlen({name}) > 9 or contains({name}, '@')) "
            f"and regexp_full_match({name}, {quoted(CONTACT)}) limit 1"
        ).fetchall()
        for name in names & {"customer_id", "user_id"}
    )
