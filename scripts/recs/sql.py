"""Outside text as SQL that stays text."""

from collections.abc import Iterable


def quoted(text: object, mark: str = "'") -> str:
    """Text as a SQL string, or with a double quote for `mark` as a SQL name."""
    return mark + str(text).replace(mark, mark * 2) + mark


def literals(texts: Iterable[object]) -> str:
    return ", ".join(map(quoted, texts))


def let(name: str, value: str, body: str) -> str:
    """`body`, with `name` standing for `value`, which is worked out once and only where needed."""
    return f"list_transform([{value}], lambda {name}: {body})[1]"
