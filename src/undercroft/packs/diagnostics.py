"""What is wrong with a pack, and where."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from undercroft.model.errors import UndercroftError, printable, quote, suggestion

#: The way to a value in a TOML file: keys of tables, and places in lists.
Keys: TypeAlias = tuple[str | int, ...]

PROBLEMS_SHOWN: Final = 20
BACKWARDS: Final = "the first number is greater than the last. Swap them."
NAME: Final = re.compile("[a-z][a-z0-9_]{0,63}")


class Diagnostic(NamedTuple):
    """A cause and its fix, at a line and column that count from 1."""

    path: str
    line: int
    column: int
    text: str

    def __str__(self) -> str:
        return printable(f"{self.path}:{self.line}:{self.column}: {self.text}")


class Fault(NamedTuple):
    """A problem in a table, known by its keys. `Pack.locate` finds its line."""

    file: str
    keys: Keys
    text: str

    def __str__(self) -> str:
        dotted = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.keys)
        return f"{dotted[1:]}: {self.text}" if dotted else self.text


class TableError(UndercroftError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(printable(f"{fault.file}, {fault}") for fault in self.faults)


def refusal(problems: Iterable[Diagnostic]) -> UndercroftError:
    lines = [str(problem) for problem in sorted(set(problems))]
    if len(lines) > PROBLEMS_SHOWN:
        lines[PROBLEMS_SHOWN:] = [f"Run `undercroft pack check` to see all {len(lines)} problems."]
    return UndercroftError("\n".join(lines))


def strangers(what: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    """A complaint about each name that is not known."""
    for name in names:
        if name not in known:
            yield f"unknown {what} {quote(name)}. {suggestion(name, known)}"


def unknowns(file: str, keys: Keys, what: str, names: Iterable[str], known: Collection[str]) -> list[Fault]:
    return [Fault(file, keys, text) for text in strangers(what, names, known)]


def span_problems(spans: Mapping[str, tuple[int, int]]) -> Iterator[tuple[str, str]]:
    """Areas must cover the levels from 1 with no gap or overlap. Each complaint follows an area's name."""
    if backwards := [(name, BACKWARDS) for name, (first, last) in spans.items() if first > last]:
        yield from backwards
        return
    if not spans:
        yield "", "no area has any level. Give one depths = [1, 4]."
    above, reached = "", 0
    for name, (first, last) in sorted(spans.items(), key=lambda entry: entry[1]):
        if first <= reached:
            yield name, f"level {first} is in {above} too. Move one, or drop one with depths = []."
        elif first > reached + 1:
            yield above or name, f"no area has level {reached + 1}. Leave no gap."
        if last > reached:
            above, reached = name, last


def lineage_in(likes: Mapping[str, str], area: str) -> tuple[str, ...]:
    """An area, the one that it is like, and so on, until the next is unknown or has come up before."""
    lineage = {area: None}
    while (area := likes[area]) in likes and area not in lineage:
        lineage[area] = None
    return tuple(lineage)


def like_problems(likes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """`likes` has every area, with the one that it is like or "". Each complaint follows an area's name."""
    for name, like in likes.items():
        if like and like not in likes:
            yield from ((name, text) for text in strangers("area", [like], [*filter(name.__ne__, likes)]))
        elif like and likes[lineage_in(likes, name)[-1]] == name:
            yield name, f"being like {like!r} leads round in a circle. Name a built-in area."


def nearest(name: str, known: Iterable[str]) -> list[str]:
    """The name that was probably meant, if any was."""
    from difflib import get_close_matches

    return get_close_matches(name, list(known), n=1)


def one(noun: str) -> str:
    return f"an {noun}" if noun.startswith(tuple("aeiou")) else f"a {noun}"


def misnamed(name: str) -> str:
    return f"{quote(name)} is not a name. Write one in lower_snake_case, of up to 64 characters."


def culprit_in(source: str, complaint: str) -> int | None:
    """Where in some source the first thing that a complaint quotes is written, if it is."""
    quoted = re.search(r"(?<!\w)'([^']+)'", complaint)
    found = quoted and re.search(rf"(?<!\w){re.escape(quoted[1])}(?!\w)", source)
    return found.start() if found else None
