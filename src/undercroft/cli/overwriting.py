"""Keeping a command from writing its result over its own input."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from undercroft.model.errors import UndercroftError, printable


def refuse_to_replace(sources: Iterable[Path], flag: str, target: Path) -> None:
    for source in sources:
        with suppress(OSError):
            if target.is_file() and target.samefile(source):
                raise UndercroftError(f"{flag} would replace {printable(str(source))}. Name another file.")
