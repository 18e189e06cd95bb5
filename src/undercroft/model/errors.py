"""The one error that users meet, and help with wording it."""

from collections.abc import Iterable

LONGEST_QUOTE = 60
LONGEST_LIST = 16


class UndercroftError(Exception):
    """Something that the user can put right. The message names the cause, the place and the fix."""


def quote(value: object) -> str:
    """A user's value for a message: cut short, and with nothing in it that a terminal would obey."""
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """Users' text for a terminal: control characters are spelled out."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def suggestion(name: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them if none is near."""
    from difflib import get_close_matches

    names = list(known)
    if near := get_close_matches(str(name).lower()[:LONGEST_QUOTE], names, n=1):
        return f"Did you mean {near[0]!r}?"
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:LONGEST_LIST])}{', ...' if len(names) > LONGEST_LIST else '.'}"


def unknown(what: str, name: object, known: Iterable[str]) -> UndercroftError:
    return UndercroftError(f"Unknown {what} {quote(name)}. {suggestion(name, known)}")
