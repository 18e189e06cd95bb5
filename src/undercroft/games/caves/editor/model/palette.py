"""The cells that can be chosen to paint with, in their groups."""

import tomllib
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct, convert

from undercroft.games.caves.editor.model.cells import Cell, cell_of, holding
from undercroft.games.caves.lvl.legend import PALETTE
from undercroft.games.caves.tiles import CAVE_TILES

#: The group of what a .lvl cannot hold.
EXTRAS: Final = "extras"


class Extra(Struct, frozen=True, forbid_unknown_fields=True):
    """A tile, a kind of entity or a kind of shop."""

    tile: str = "air"
    kind: str = ""
    shop: str = ""
    title: str = ""
    wares: tuple[str, ...] = ()
    prize: str = ""
    lamp: str = "lamp"

    @property
    def cell(self) -> Cell:
        """A shop's sign stands for it."""
        if self.shop:
            return holding("shop_sign", shop=self.shop)
        return holding(self.kind) if self.kind else Cell(CAVE_TILES.by_name[self.tile])


class Entry(NamedTuple):
    name: str
    title: str
    cell: Cell


_TABLE: Final = tomllib.loads(Path(__file__).with_name("extras.toml").read_text(encoding="utf-8"))
EXTRA_BY_CELL: Final = {extra.cell: extra for extra in convert(_TABLE[EXTRAS], list[Extra])}

GROUPS: Final = {
    **{
        group: [Entry(symbol.character, symbol.title, cell_of(symbol)) for symbol in symbols]
        for group, symbols in PALETTE.items()
    },
    EXTRAS: [
        Entry(extra.shop or extra.kind or extra.tile, extra.title or cell.title, cell)
        for cell, extra in EXTRA_BY_CELL.items()
    ],
}


def title_of_brush(brush: Cell) -> str:
    return EXTRA_BY_CELL.get(brush, Extra()).title or brush.title
