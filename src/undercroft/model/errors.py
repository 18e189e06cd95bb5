"""The one error that users meet, and help with wording it."""

from collections.abc import Iterable

LONGEST_QUOTE = 60
LONGEST_LIST = 16


class UndercroftError(Exception):
    """Something that the user can put right. The message names the cause, the place and the fix."""


class OutsideError(UndercroftError, IndexError):
    """A point that is not in the level."""


def unescaped(text: str) -> str:
    """An argument or a file's name as it was typed. In an ASCII locale, Python escapes each byte of UTF-8."""
    try:
        return text.encode(errors="surrogateescape").decode(errors="surrogateescape")
    except UnicodeError:
        return text


def quote(value: object) -> str:
    """A user's value for a message: cut short, and with nothing in it that a terminal would obey."""
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a huge number"
    try:
        text = repr(unescaped(value)) if isinstance(value, str) else " ".join(repr(value).splitlines())
    except ValueError:  # It holds a number with more digits than Python will print.
        return f"a huge {type(value).__name__}"
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."


def printable(text: str) -> str:
    """Users' text for a terminal: control characters are spelled out."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in unescaped(text))


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 seed" or "2,000 seeds"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def suggestion(name: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them if none is near."""
    from difflib import get_close_matches

    names = list(known)
    word = name if isinstance(name, str) else quote(name)
    if near := get_close_matches(word.lower()[:LONGEST_QUOTE], names, n=1):
        return f"Did you mean {near[0]!r}?"
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:LONGEST_LIST])}{', ...' if len(names) > LONGEST_LIST else '.'}"


def unknown(what: str, name: object, known: Iterable[str]) -> UndercroftError:
    return UndercroftError(f"Unknown {what} {quote(name)}. {suggestion(name, known)}")
