"""Reads numbers with either decimal mark, and finds which one an input uses."""

from collections.abc import Callable

from duckdb import DuckDBPyConnection

from recs.sql import let, quoted

# How a number looks under each mark. 1,234 and 1.234 fit both.
PATTERNS = {
    ".": quoted(r"^([0-9]+|[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3})(\.[0-9]+)?$"),
    ",": quoted(r"^([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?$"),
}
READINGS = {
    ".": "cast(replace(digits, ',', '') as double)",
    ",": "cast(replace(replace(digits, '.', ''), ',', '.') as double)",
}
DIGITS = quoted(r"^(?:[^0-9#]*[^0-9#.,]|[^0-9#]*\p{L}\.)?([0-9](?:[0-9.,]*[0-9])?)[^0-9]*$")
NEGATIVE = quoted(r"^[^0-9]*[-−–(]|[0-9] ?[-−]\s*$")
WIDE_AND_SPACES = quoted("０１２３４５６７８９．，'’ \u00a0\u202f\u2009")
DOUBT = " may have a decimal mark or a thousands separator. Set recs_decimal_mark to '.' or ','."


def _digits(text: str) -> str:
    """The digits, points and commas of a number, without its sign, currency, unit or spaces."""
    return f"regexp_extract(translate({text}, {WIDE_AND_SPACES}, '0123456789.,'), {DIGITS}, 1)"


def find_mark(
    connection: DuckDBPyConnection, sample: str, survey: Callable[[], str], usual: str
) -> str:
    """The mark that the numbers show, or none. The two queries give some cells and all."""
    fit = ", ".join(f"regexp_matches(digits, {PATTERNS[mark]})" for mark in ".,")
    for is_sample in (True, False):
        cells = sample if is_sample else survey()
        fits = connection.execute(f"""
            select distinct {fit}
            from (select {_digits("cell")} as digits from (select distinct cell from ({cells})))
            where contains(digits, '.') or contains(digits, ',')
        """).fetchall()
        marks = ["." if point else "," for point, comma in fits if point != comma]
        if len(marks) == 1:
            return marks[0]
        if usual or marks or (True, True) not in fits:
            break
    return usual


def to_number(field: str, type: str, mark: str) -> str:
    """Only a number that fits both marks depends on `mark`, and without one it stops the run."""
    number = _from_text(field, mark) if type == "varchar" else f"cast({field} as double)"
    # Null for NaN and infinity, with the number read once. NaN sorts above all.
    return f"nullif(nullif(least({number}, 1e300), 1e300), cast('-inf' as double))"


def _from_text(text: str, mark: str) -> str:
    cases = [
        f"when regexp_matches(digits, {PATTERNS[each]}) then {READINGS[each]}"
        for each in (",." if mark == "," else ".,")
    ]
    if not mark:
        is_doubtful = "regexp_matches(digits, '^[1-9][0-9]{0,2}[.,][0-9]{3}$')"
        cases.insert(
            0, f"when {is_doubtful} then error('the number ' || digits || {quoted(DOUBT)})"
        )
    size = let("digits", _digits(text), f"case {' '.join(cases)} end")

    quick = f"try_cast({text} as double)"
    if mark != ".":
        is_plain = (
            f"not contains({text}, '.')"
            if mark
            else f"strlen({text}) < 5 or not regexp_matches({text}, '[.,][0-9]{{3}}([^0-9eE]|$)')"
        )
        quick = f"case when {is_plain} then try_cast(replace({text}, ',', '.') as double) end"
    sign = f"if(regexp_matches({text}, {NEGATIVE}), -1, 1)"
    return f"coalesce({quick}, case when {text} is not null then {sign} * {size} end)"


def currency_in(price: str) -> str:
    """The currency that a price names by a code, or failing that by a sign."""
    code = f"nullif(regexp_extract({price}, '\\b[A-Z]{{3}}\\b'), '')"
    sign = f"regexp_extract({price}, '[€£¥₹$]')"
    codes = "map {'€': 'EUR', '£': 'GBP', '¥': 'JPY', '₹': 'INR', '$': 'USD'}"
    return f"coalesce({code}, {codes}[{sign}])"
