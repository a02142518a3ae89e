"""SQL that reads a cell as an id or a flag, knows a blank one, and gives a line's value."""

from recs.loader.layouts import VOCABULARY
from recs.sql import let, literals, quoted

PADDING = quoted(" \t\r\n\u00a0\u200b\ufeff")
SPREADSHEET_ERRORS = ["#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"]
NO_VALUE = [*VOCABULARY["blanks"], *SPREADSHEET_ERRORS, "na", "none"]
NO_VALUE += ["0000-00-00", "0000-00-00 00:00:00"]
FALSE = "false f no n 0 0.0 falsch nein faux non falso outofstock soldout"
TRUE = (
    "true t yes y 1 1.0 x wahr ja vrai oui verdadero si sí instock preorder backorder onbackorder"
)


LINE_VALUE = "unit_price * coalesce(quantity, 1)"


def trimmed(text: str) -> str:
    return f"trim({text}, {PADDING})"


def is_blank(text: str) -> str:
    return f"lower({trimmed(text)}) in ({literals(NO_VALUE)})"


def to_boolean(field: str) -> str:
    word = f"translate(lower({trimmed(f'cast({field} as varchar)')}), ' _', '')"
    return f"""case when {word} in ({literals(FALSE.split())}) then false
        when {word} in ({literals(TRUE.split())}) then true end"""


def id_text(field: str, type: str) -> str:
    """An id from a column of any type. A large float would otherwise print as 1.0E7."""
    text = f"cast({field} as varchar)"
    if not type.startswith(("double", "float", "decimal")):
        return text
    whole = f"cast(try_cast({field} as decimal(38, 0)) as varchar)"
    return f"case when {field} = floor({field}) then {whole} else {text} end"


def tidy_id(text: str, is_person: bool) -> str:
    """An id without padding or a spreadsheet's `.0`, and null for a placeholder."""
    placeholders = VOCABULARY["blanks"] + VOCABULARY["totals"] + SPREADSHEET_ERRORS
    placeholders += VOCABULARY["nobody"] if is_person else []
    bare = rf"regexp_replace({trimmed(text)}, '^(0|-?[1-9][0-9]*)\.0+$', '\1')"
    careful = let(
        "bare", bare, f"case when lower(bare) not in ({literals(placeholders)}) then bare end"
    )
    # Most ids skip the careful branch: a placeholder is short, or starts with 0 or a dash.
    return f"""case
        when {text} between '1' and '{{' and not contains({text}, '.') and (
            ascii({text}[-1:]) between 48 and 57
            or (strlen({text}) > 16 and ascii({text}[-1:]) between 48 and 122)
        ) then {text}
        when {text} is not null then {careful}
    end"""


def hashed(person: str) -> str:
    """With the key in the variable recs_hash_key, which no query's text then holds. An id that a
    spreadsheet has rounded is nobody's, and is left for the checks to find."""
    spelt = f"if(contains({person}, '@'), lower({person}), {person})"
    return f"""case
        when {person} like '_._%E+1_' then {person}
        else sha256(getvariable('recs_hash_key') || ':' || {spelt})
    end"""
