"""What opens what in the dungeon, from `mechanics.toml`."""

import tomllib
from pathlib import Path
from typing import Final

from msgspec import convert

from undercroft.topdown.mechanics import Barrier, Mechanics, Remedy


def in_words(kind: str) -> str:
    group, _, rest = kind.partition("_")
    if rest and group in ("potion", "scroll", "wand", "ring", "stone"):
        kind = f"{group} of {rest}"
    return kind.replace("_", " ")


def _read(path: Path) -> Mechanics:
    table = tomllib.loads(path.read_text("utf-8"))
    numbers = {barrier.name.lower(): barrier.value for barrier in Barrier} | table.pop("barriers")
    table["main_lock"] = numbers[table["main_lock"]]
    for key in ("locks", "hazards"):
        table[key] = {numbers[name]: Remedy(name=name, **row) for name, row in table[key].items()}
    for key in ("tile_barriers", "flag_barriers"):
        table[key] = {subject: numbers[name] for subject, name in table[key].items()}
    return convert(table | {"in_words": in_words}, Mechanics)


MECHANICS: Final = _read(Path(__file__).with_suffix(".toml"))
