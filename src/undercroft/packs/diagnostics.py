"""What is wrong with a pack, and where."""

import re
from collections.abc import Collection, Iterable
from typing import Final, NamedTuple, TypeAlias

from undercroft.model.errors import UndercroftError, printable, quote, suggestion

#: The way to a value in a TOML file: keys of tables, and places in lists.
Keys: TypeAlias = tuple[str | int, ...]

PROBLEMS_SHOWN: Final = 20
NAME: Final = re.compile("[a-z][a-z0-9_]{0,63}")


class Diagnostic(NamedTuple):
    """A cause and its fix, at a line and column that count from 1.

    One about a table starts with its file's name in the pack and its keys. `Pack.locate` finds its line.
    """

    path: str
    line: int
    column: int
    text: str
    keys: Keys = ()
    #: The word at fault. The column is that of its first use in the value, if it is written there.
    word: str = ""
    #: Whether it is about something that is not there.
    is_gap: bool = False

    def under(self, file: str, keys: Keys) -> "Diagnostic":
        return self._replace(path=file, keys=keys)

    def with_keys(self) -> str:
        dotted = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.keys)
        return f"{dotted[1:]}: {self.text}" if dotted else self.text

    def __str__(self) -> str:
        if self.line:
            return printable(f"{self.path}:{self.line}:{self.column}: {self.text}")
        return printable(f"{self.path}, {self.with_keys()}") if self.path else self.text


def at_key(file: str, keys: Keys, text: str, word: str = "", is_gap: bool = False) -> Diagnostic:
    return Diagnostic(file, 0, 0, text, keys, word, is_gap)


def complaint(text: str, word: str = "") -> Diagnostic:
    """One about a value, from code that does not know where the value is written."""
    return at_key("", (), text, word)


def complaints_in(error: BaseException, ending: str = "") -> list[Diagnostic]:
    """Code that reads a value raises a `ValueError` of its complaints, or of plain texts."""
    found = [each if isinstance(each, Diagnostic) else complaint(str(each)) for each in error.args]
    return [each._replace(text=each.text + ending) for each in found]


class PackError(UndercroftError):
    def __init__(self, *problems: Diagnostic) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        lines = [*dict.fromkeys(map(str, sorted(self.problems, key=lambda problem: problem[:4])))]
        if len(lines) > PROBLEMS_SHOWN:
            lines[PROBLEMS_SHOWN:] = [f"Run `undercroft pack check` to see all {len(lines)} problems."]
        return "\n".join(lines)


class RoomError(UndercroftError):
    """A level that could not be made, with the names of the rooms that are likely to be why."""

    def __init__(self, text: str, rooms: Collection[str], advice: str = "", reason: str = "") -> None:
        """`advice` is for a user who is not running `pack check`, and `reason` tells such errors apart."""
        super().__init__(text, rooms, advice, reason)
        self.text, self.rooms, self.advice, self.reason = text, rooms, advice, reason

    def __str__(self) -> str:
        return f"{self.text} {self.advice}".rstrip()


def unknown_names(
    what: str, names: Iterable[str], known: Collection[str], file: str = "", keys: Keys = ()
) -> list[Diagnostic]:
    return [
        at_key(file, keys, f"unknown {what} {quote(name)}. {suggestion(name, known)}", name)
        for name in names
        if name not in known
    ]


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The name that was probably meant, if any was."""
    from difflib import get_close_matches

    return get_close_matches(name, list(known), n=1)


def one(noun: str) -> str:
    return f"an {noun}" if noun.startswith(tuple("aeiou")) else f"a {noun}"


def misnamed(name: str) -> str:
    return f"{quote(name)} is not a name. Write one in lower_snake_case, of up to 64 characters."


def offset_of(word: str, source: str) -> int | None:
    found = word and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", source)
    return found.start() if found else None
