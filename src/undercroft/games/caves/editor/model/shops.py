"""Keeping a level's shops in step with its cells.

In play a shop is a room with a keeper in it. Here the room goes with its keeper's cell, so it is moved,
copied and erased as he is. Whatever can be sold gets a price as it is put in a shop, and loses it outside.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.games.caves.generate.furnishing import KISS_PER_LEVEL, KISSES_TO_BUY
from undercroft.games.caves.style import CAVES
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point, RoomBox

SHOP: Final = "shop"
_OF_TRADE: Final = ("price", "kiss", "prize")


def box_of(room: RoomBox) -> CellBox:
    return CellBox(room.x, room.y, room.x + room.width, room.y + room.height)


def room_in(room: RoomBox, box: CellBox) -> RoomBox | None:
    """The room with this for its place, or None if that has no cells."""
    width, height = box.size
    return replace(room, x=box.left, y=box.top, width=width, height=height) if min(box.size) > 0 else None


def with_rooms(level: Level, rooms: Sequence[RoomBox | None]) -> Level:
    """These take the place of the level's, one for one. A room that is None goes, and its links with it."""
    numbers = {old: new for new, old in enumerate(at for at, room in enumerate(rooms) if room)}
    links = tuple((numbers[a], numbers[b]) for a, b in level.links if a in numbers and b in numbers)
    return replace(level, rooms=tuple(filter(None, rooms)), links=links)


def shops_by_keeper(level: Level) -> dict[Point, RoomBox]:
    shops = [room for room in level.rooms if room.role == SHOP]
    keepers = [
        (it.x, it.y) for it in level.entities if it.kind == "shopkeeper" and not it.properties.get("angry")
    ]
    kept: dict[Point, RoomBox] = {}
    for room in shops:
        if keeper := next((it for it in keepers if room.contains(*it) and it not in kept), None):
            kept[keeper] = room
    return kept


def with_shops(
    level: Level, gone: Collection[RoomBox], new: Mapping[Point, RoomBox], changed: Collection[Point]
) -> Level:
    """After an edit of some cells, which took some shops' keepers away and brought others."""
    whole = CellBox(0, 0, level.width, level.height)
    opened = [room_in(room, box_of(room).moved(*keeper).within(whole)) for keeper, room in new.items()]
    if gone or opened:
        level = with_rooms(level, [*(None if room in gone else room for room in level.rooms), *opened])
    shops, touched = [room for room in level.rooms if room.role == SHOP], [*gone, *filter(None, opened)]

    def traded(it: Entity) -> Entity:
        if (it.x, it.y) not in changed and not any(room.contains(it.x, it.y) for room in touched):
            return it
        if any(room.contains(it.x, it.y) for room in shops):
            return it if it.properties.keys() & _OF_TRADE else priced(it, usual_price(it))
        kept = {name: value for name, value in it.properties.items() if name not in _OF_TRADE}
        return replace(it, properties=FrozenDict(kept)) if len(kept) < len(it.properties) else it

    return replace(level, entities=tuple(map(traded, level.entities)))


def usual_price(entity: Entity) -> int | None:
    """None for what is not sold."""
    if entity.kind == "damsel":
        return KISSES_TO_BUY * KISS_PER_LEVEL
    kind = CAVES.kinds.get(entity.kind)
    is_for_sale = kind and entity.category == "item" and not entity.properties.get("buried")
    return kind.value if kind and is_for_sale and kind.value else None


def priced(entity: Entity, price: int | None) -> Entity:
    return entity if price is None else replace(entity, properties=FrozenDict(entity.properties, price=price))
