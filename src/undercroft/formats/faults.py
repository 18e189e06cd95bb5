"""How readers and writers speak of a file that is wrong, or that cannot hold everything."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from undercroft.model.errors import UndercroftError, printable

_PACKAGE = str(Path(__file__).parent.parent)
LONGEST_LIST = 12
#: What `warnings_from` puts before a warning. Unlike the filters of `warnings`, it is a thread's own.
_SOURCE = ContextVar("source", default="")
_HELD = ContextVar[list[str] | None]("held", default=None)


class FormatWarning(UserWarning):
    """The file was read or written, but something was left out or not understood."""


class LineError(UndercroftError):
    """A fault at a known line of the file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)

    def __str__(self) -> str:
        return "line {}: {}".format(*self.args)


class NoMappingError(UndercroftError):
    """A map was given no mapping. The message lists what it contains, and suggests one."""


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a file's name, or a part's, before the message of any error."""
    try:
        yield
    except UndercroftError as error:
        if place == "":
            raise
        joint = "," if isinstance(error, LineError) else ":"
        kind = NoMappingError if isinstance(error, NoMappingError) else UndercroftError
        raise kind(f"{printable(str(place))}{joint} {error}") from None


@contextmanager
def warnings_from(place: object) -> Iterator[None]:
    """Put a file's name, or a level's, before any warning."""
    token = _SOURCE.set(f"{_SOURCE.get()}{place}: " if place else _SOURCE.get())
    try:
        yield
    finally:
        _SOURCE.reset(token)


@contextmanager
def held_warnings() -> Iterator[list[str]]:
    """Gather the warnings in place of giving them."""
    held: list[str] = []
    tokens = _HELD.set(held), _SOURCE.set("")
    try:
        yield held
    finally:
        _HELD.reset(tokens[0])
        _SOURCE.reset(tokens[1])


def warn(message: str, category: type[Warning] = FormatWarning) -> None:
    """Warn, as from the line of the user's program that called us."""
    import inspect

    if (held := _HELD.get()) is not None:
        held.append(_SOURCE.get() + message)
        return
    frame, depth = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(printable(_SOURCE.get() + message), category, stacklevel=depth)


def listed(things: Iterable[str]) -> str:
    """Things for a sentence, cut short if there are many."""
    names = list(things)
    more = f" and {len(names) - LONGEST_LIST} more" if len(names) > LONGEST_LIST else ""
    return ", ".join(names[:LONGEST_LIST]) + more
