"""Reads dates in any common spelling, and finds whether the day or the month comes first."""

from collections.abc import Callable
from typing import Literal

from duckdb import DuckDBPyConnection

from recs.loader.cells import trimmed
from recs.loader.request import InputError
from recs.sql import let, literals, quoted

Order = Literal["day", "month"] | None

DAY_AND_MONTH = quoted(r"^ *([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.]")
OVER_TWELVE = quoted(r"^ *([0-9]{1,2}[-/.] ?)?(1[3-9]|[23][0-9])[-/.]")
ISO = quoted(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9:.]+Z?)?$")
PARTS = quoted(
    r"(?i)^(.+?)(?:(?:T|,? +)([0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?)\p{Z}?([ap]m)?"
    r" ?(?:Z|UTC|GMT)? ?(?:([+-])([0-9]{2}):?([0-9]{2})?)?)?$"
)
REMEDY = "set recs_date_format, such as '%d/%m/%Y' or '%m/%d/%Y'."


def find_order(
    connection: DuckDBPyConnection,
    sample: str,
    survey: Callable[[], str],
    date_format: str,
    usual: Order,
) -> Order:
    """None when the dates need no choice. The two queries give some cells and all, as `cell`."""
    if date_format:
        if "%" not in date_format:
            raise InputError(
                f"recs_date_format is '{date_format}', "
                "but must be a strptime format such as '%d/%m/%Y'."
            )
        orders: dict[str, Order] = {"%d": "day", "%m": "month"}
        return orders.get(date_format.replace("%-", "%")[:2])

    def examples(cells: str) -> tuple[str | None, ...]:
        (row,) = connection.execute(f"""
            select
                min(cell) filter (first > 12 and second <= 12),
                min(cell) filter (second > 12 and first <= 12),
                min(cell) filter (first != second),
                min(cell) filter (first is not null)
            from (
                select
                    cell,
                    try_cast(regexp_extract(cell, {DAY_AND_MONTH}, 1) as int) as first,
                    try_cast(regexp_extract(cell, {DAY_AND_MONTH}, 2) as int) as second
                from (select min(cell) as cell from ({cells}) group by left(cell, 8))
            )
        """).fetchall()
        return row

    day_first, month_first, either, any_at_all = examples(sample)
    if not any_at_all:
        return None
    _refuse_year_first(connection, sample)
    # A file in date order may take a while to reach the 13th, and need not be read beyond it.
    for condition in (f"regexp_matches(cell, {OVER_TWELVE}) limit 1", "true"):
        if not (day_first or month_first):
            day_first, month_first, either, _ = examples(f"from ({survey()}) where {condition}")
    if day_first and month_first:
        raise InputError(
            f"'{day_first}' has the day first and '{month_first}' the month. Mend the dates, "
            f"or {REMEDY}"
        )
    if day_first or month_first:
        return "day" if day_first else "month"
    if either and not usual:
        raise InputError(
            f"every date, like '{either}', could have the day or the month first. "
            f"To say which, {REMEDY}"
        )
    return usual or "day"


def _refuse_year_first(connection: DuckDBPyConnection, sample: str) -> None:
    """A shop's dates do not stay on one or two days of the month through many years."""
    pattern = quoted(r"^ *([0-9]{2})[-/.][0-9]{1,2}[-/.]([0-9]{2})\b")
    for (example,) in connection.execute(f"""
        select min(cell)
        from (
            select cell, regexp_extract(cell, {pattern}, ['first', 'last']) as parts from ({sample})
        )
        where parts.first != ''
        having count(distinct parts.last) >= greatest(5, 3 * count(distinct parts.first))
    """).fetchall():
        raise InputError(
            f"dates like '{example}' seem to have the year first. Set recs_date_format, "
            "such as '%y/%m/%d'."
        )


def with_time(moment: str, clock: str) -> str:
    """A timestamp with the time of day from another column, unless it has one of its own."""
    formats = "['%H:%M:%S', '%H:%M', '%I:%M:%S %p', '%I:%M %p']"
    time = f"cast(try_strptime({trimmed(clock)}, {formats}) as time)"
    day = f"cast({moment} as date)"
    return f"coalesce(case when {moment} = {day} then {day} + {time} end, {moment})"


def commonest_format(connection: DuckDBPyConnection, sample: str, order: Order) -> str:
    """The strptime format that fits most of a sample, if any. Trying it first is only quicker."""
    numeric = ["%d", "%m"] if order == "day" else ["%m", "%d"]
    days = [mark.join([*numeric, year]) for mark in "/.-" for year in ("%y", "%Y")]
    clocks = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
    formats = (
        [day + clock for day in days for clock in clocks] if order else ["%Y-%m-%d %H:%M:%S %z"]
    )
    counts = ", ".join(f"count({_by_format('cell', format)})" for format in formats)
    (fits,) = connection.execute(f"select {counts} from (from ({sample}) limit 100)").fetchall()
    return formats[fits.index(max(fits))] if max(fits) else ""


def _from_number(number: str) -> str:
    """Told apart by size: Unix time, yyyymmdd, or a spreadsheet's serial day."""
    return f"""case
        when {number} between 1e14 and 1e16 then make_timestamp(cast({number} as bigint))
        when {number} between 1e11 and 1e13 then make_timestamp(cast({number} * 1e3 as bigint))
        when {number} between 1e8 and 1e10 then make_timestamp(cast({number} * 1e6 as bigint))
        when {number} between 19000101 and 29991231
            then try_strptime(cast(cast({number} as int) as varchar), '%Y%m%d')
        when {number} between 20000 and 80000
            then make_timestamp(cast(round(({number} - 25569) * 864e2) * 1e6 as bigint))
    end"""


def _by_format(text: str, format: str) -> str:
    """%Y takes any number for a year, so a reading before the year 1000 is a misfit."""
    microseconds, floor = f"epoch_us(try_strptime({text}, {quoted(format)}))", -3 * 10**16
    return f"make_timestamp(nullif(greatest({microseconds}, {floor}), {floor}))"


def _by_parts(text: str, order: Order) -> str:
    numeric = ["%d", "%m"] if order == "day" else ["%m", "%d"]
    starts = [mark.join([*numeric, ""]) for mark in ("/", ".", "-", ". ")] if order else []
    starts += ["%d %b ", "%d-%b-", "%d %B ", "%b %d, ", "%B %d, ", "%b %d ", "%B %d ", "%b-%d-"]
    # %Y would read 24 as the year 24, so two-digit years are tried first.
    formats = [start + year for year in ("%y", "%Y") for start in starts]
    names = "['day', 'clock', 'half', 'sign', 'hours', 'minutes']"
    parts = f"regexp_extract({trimmed(text)}, {PARTS}, {names})"
    moment = f"""
        case
            when regexp_matches(parts.day, '^[0-9]{{4}}[-/.]')
            then try_strptime(parts.day, ['%Y-%m-%d', '%Y/%m/%d', '%Y.%m.%d'])
            else try_strptime(parts.day, [{literals(formats)}])
        end
        + if(parts.clock = '', interval 0 hour, try_cast(parts.clock as interval))
        + to_hours(case
            when lower(parts.half) = 'pm' and parts.clock not like '12:%' then 12
            when lower(parts.half) = 'am' and parts.clock like '12:%' then -12
            else 0
        end)
        + to_minutes(
            if(parts.sign = '+', -1, 1)
            * (60 * cast('0' || parts.hours as int) + cast('0' || parts.minutes as int))
        )"""
    return let("parts", parts, moment)


def to_timestamp(field: str, type: str, order: Order, date_format: str, likely: str) -> str:
    """A cell as a UTC timestamp, or null. A time without an offset is taken as it stands."""
    if type == "timestamp with time zone":
        return f"make_timestamp(epoch_us({field}))"
    if type.startswith(("timestamp", "date")):
        return f"cast({field} as timestamp)"
    if type != "varchar":
        return _from_number(f"cast({field} as double)")

    # The plain cast is quickest, but drops an offset and misreads 01-02-24.
    is_iso = f"{field} like '____-__-_____:__:__' or regexp_matches({field}, {ISO})"
    quick = [_by_format(field, format) for format in (date_format, likely) if format]
    quick.append(f"case when {is_iso} then try_cast({field} as timestamp) end")
    serial = f"try_cast(replace({field}, ',', '.') as double)"
    slow = [_by_parts(field, order), let("serial", serial, _from_number("serial"))]
    if not date_format:
        # Far down a file, a date may turn up that is at odds with the sample's.
        other = _by_parts(field, "month" if order == "day" else "day")
        is_odd = f"{other} is not null" if order else f"regexp_matches({field}, {DAY_AND_MONTH})"
        fault = quoted(f" is not written like those above it. Mend the dates, or {REMEDY}")
        slow.append(f"case when {is_odd} then error('the date ' || {field} || {fault}) end")
    # Outside a case, DuckDB would work out what the slow readings share for every row.
    rest = f"case when {field} is not null then coalesce({', '.join(slow)}) end"
    return f"coalesce({', '.join(quick)}, {rest})"
