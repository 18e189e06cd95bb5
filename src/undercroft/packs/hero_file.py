"""A hero in a TOML file."""

import os
from typing import Any, Final

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.hero import Hero, hero_from_keys
from undercroft.packs.toml_reader import TomlReader


def load_hero(path: str | os.PathLike[str]) -> Hero:
    """Read a hero from a TOML file, whose keys are those of `Hero` or of `Hero.from_physics`.

    They stand at the top of the file, or in a table named `hero`.
    """
    return HERO_FILE.load(path)


def _hero_in(keys: dict[str, Any]) -> Hero:
    if "hero" not in keys:
        return hero_from_keys(keys)
    if strays := [name for name, value in keys.items() if name != "hero" and not isinstance(value, dict)]:
        raise UndercroftError(f"The key {quote(strays[0])} is outside the table [hero]. Move it there.")
    return hero_from_keys(keys["hero"])


HERO_FILE: Final = TomlReader(noun="hero", example="jump_height = 3", most_bytes=8 * 2**10, make=_hero_in)
