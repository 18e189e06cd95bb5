"""A small TOML file that describes one thing."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from undercroft.model.encodings import plain_text
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.packs.parsing import bounded_toml

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class TomlReader(Generic[T]):
    #: What messages call the thing, and a line of such a file.
    noun: str
    example: str
    most_bytes: int
    make: Callable[[dict[str, Any]], T]

    def load(self, path: str | os.PathLike[str]) -> T:
        try:
            file = Path(path)
            # A pipe or a device might never end.
            if file.exists() and not file.is_file():
                raise UndercroftError(f"{quote(str(file))} is not a file. Give the {self.noun}'s TOML file.")
            with file.open("rb") as stream:
                data = stream.read(self.most_bytes + 1)
        except (TypeError, ValueError):
            raise UndercroftError(
                f"{quote(path)} is not a path. Give one such as '{self.noun}.toml'."
            ) from None
        except OSError as problem:
            raise UndercroftError(
                f"Cannot read the {self.noun} in {printable(str(path))}: {problem.strerror}. Check the path."
            ) from None
        try:
            return self.parse(data)
        except UndercroftError as error:
            raise UndercroftError(f"{printable(str(file))}: {error}") from None

    def parse(self, data: bytes) -> T:
        if len(data) > self.most_bytes:
            raise UndercroftError(
                f"A {self.noun}'s file may have {self.most_bytes:,} bytes at most. Shorten it."
            )
        try:
            table = bounded_toml(plain_text(data))
        except ValueError as problem:
            cause = printable(str(problem))[:200]
            raise UndercroftError(f"It is not TOML: {cause}. Write lines such as {self.example}.") from None
        return self.make(table)
