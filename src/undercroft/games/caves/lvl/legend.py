"""What each character of the grid stands for."""

import tomllib
from pathlib import Path
from typing import Any, Final

from msgspec import Struct, convert, structs

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.parts import Properties

COLUMNS: Final = 40
ROWS: Final = 32
BLANK: Final = "0"
ENTRANCE: Final = "@"
EXIT: Final = "X"
SIGN: Final = "I"
MUSIC: Final = ("CAVE", "LUSH", "ICE", "TEMPLE", "BOSS")


class Symbol(Struct, frozen=True, forbid_unknown_fields=True):
    character: str
    #: What an editor calls it.
    title: str
    tile: str = "air"
    #: The entities that it puts in its cell. The first is the one that it is named for.
    kinds: tuple[str, ...] = ()
    properties: Properties = EMPTY


def _read_palette() -> FrozenDict[str, tuple[Symbol, ...]]:
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return FrozenDict({name: tuple(map(_symbol, rows)) for name, rows in groups.items()})


def _symbol(row: dict[str, Any]) -> Symbol:
    properties = FrozenDict(row.pop("properties", {}))
    return structs.replace(convert(row, Symbol), properties=properties)


#: The symbols, in the groups and the order of an editor's palette.
PALETTE: Final = _read_palette()

#: By character, the blank included.
SYMBOLS: Final = FrozenDict(
    {BLANK: Symbol(BLANK, "Empty")}
    | {symbol.character: symbol for group in PALETTE.values() for symbol in group}
)
