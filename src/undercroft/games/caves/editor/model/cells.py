"""What one cell holds, apart from where it is. The palette, the brush and the clipboard deal in these."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from msgspec.structs import replace

from undercroft.games.caves.lvl.legend import BLANK, SYMBOLS, Symbol
from undercroft.games.caves.lvl.names import kind_title, tile_title
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity, RoomBox, Scalar
from undercroft.model.tiles import Tile

#: The kinds that bear writing, and the property that holds it.
WRITING: Final = FrozenDict(sign="text", door_label="label")


class Cell(NamedTuple):
    tile: Tile
    #: Each is at (0, 0).
    entities: tuple[Entity, ...] = ()
    #: The shop whose keeper stands here, placed from this cell.
    shop: RoomBox | None = None

    @property
    def is_door(self) -> bool:
        return self.tile.name in ("entrance", "exit")

    @property
    def is_sign(self) -> bool:
        return any(entity.kind == "sign" for entity in self.entities)

    @property
    def text(self) -> str:
        """A door's label or a sign's words."""
        return next(filter(None, map(writing_on, self.entities)), "")

    @property
    def price(self) -> int | None:
        """Of the ware in it, if there is one."""
        return next((price for price in map(price_of, self.entities) if price is not None), None)

    @property
    def symbol(self) -> Symbol | None:
        """The entry of the palette that paints this cell, whatever is written on it."""
        return _symbols().get(self.with_text(""))

    @property
    def title(self) -> str:
        if symbol := self.symbol:
            return symbol.title
        names = [tile_title(self.tile.name)] * (self.tile.name != "air") + list(map(_title, self.entities))
        return ", ".join(dict.fromkeys(names))

    def with_text(self, text: str) -> "Cell":
        """A cell that is neither a sign nor a door has nowhere to write, and is returned as it is."""
        if self.is_sign:
            entities = [
                replace(entity, properties=FrozenDict(entity.properties, text=text))
                if entity.kind == "sign"
                else entity
                for entity in self.entities
            ]
        elif self.is_door:
            entities = [entity for entity in self.entities if entity.kind != "door_label"]
            if text:
                entities.append(CAVES.kinds["door_label"].at(0, 0, label=text))
        else:
            return self
        return self._replace(entities=tuple(entities))


EMPTY_CELL: Final = Cell(CAVE_TILES.by_name[SYMBOLS[BLANK].tile])


@cache
def cell_of(symbol: Symbol) -> Cell:
    kinds = CAVES.kinds
    entities = tuple(kinds[kind].at(0, 0, **symbol.properties) for kind in symbol.kinds)
    return Cell(CAVE_TILES.by_name[symbol.tile], entities).with_text("")


def holding(kind: str, **properties: Scalar) -> Cell:
    return EMPTY_CELL._replace(entities=(CAVES.kinds[kind].at(0, 0, **properties),))


def price_of(entity: Entity) -> int | None:
    price = entity.properties.get("price")
    return int(price) if isinstance(price, int | float) else None


def writing_on(entity: Entity) -> str:
    return str(entity.properties.get(WRITING[entity.kind], "")) if entity.kind in WRITING else ""


@cache
def _symbols() -> Mapping[Cell, Symbol]:
    return {cell_of(symbol): symbol for symbol in SYMBOLS.values()}


def _title(entity: Entity) -> str:
    return kind_title(entity.kind) + " (buried)" * bool(entity.properties.get("buried"))
