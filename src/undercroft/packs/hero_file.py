"""A hero in a TOML file."""

import os
from pathlib import Path
from typing import Final

from undercroft.model.encodings import plain_text
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.hero import Hero, hero_from_keys
from undercroft.packs.parsing import bounded_toml

MAX_HERO_BYTES: Final = 8 * 2**10


def load_hero(path: str | os.PathLike[str]) -> Hero:
    """Read a hero from a TOML file, whose keys are those of `Hero` or of `Hero.from_physics`.

    They stand at the top of the file, or in a table named `hero`.
    """
    try:
        file = Path(path)
        if file.exists() and not file.is_file():
            raise UndercroftError(f"{quote(str(file))} is not a file. Give the hero's TOML file.")
        with file.open("rb") as stream:
            data = stream.read(MAX_HERO_BYTES + 1)
    except (TypeError, ValueError):
        raise UndercroftError(f"{quote(path)} is not a path. Give one such as 'hero.toml'.") from None
    except OSError as problem:
        raise UndercroftError(
            f"Cannot read the hero in {printable(str(path))}: {problem.strerror}. Check the path."
        ) from None
    try:
        return parse_hero(data)
    except UndercroftError as error:
        raise UndercroftError(f"{printable(str(file))}: {error}") from None


def parse_hero(data: bytes) -> Hero:
    if len(data) > MAX_HERO_BYTES:
        raise UndercroftError(f"A hero's file may have {MAX_HERO_BYTES:,} bytes at most. Shorten it.")
    try:
        keys = bounded_toml(plain_text(data))
    except (ValueError, RecursionError) as problem:
        cause = printable(str(problem))[:200]
        raise UndercroftError(f"It is not TOML: {cause}. Write lines such as jump_height = 3.") from None
    if "hero" not in keys:
        return hero_from_keys(keys)
    if strays := [name for name, value in keys.items() if name != "hero" and not isinstance(value, dict)]:
        raise UndercroftError(f"The key {quote(strays[0])} is outside the table [hero]. Move it there.")
    return hero_from_keys(keys["hero"])
