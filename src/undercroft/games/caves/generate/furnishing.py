"""Give rooms the entities that their pictures ask for, and stock the shops."""

from math import isqrt
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.pack.rows import ShopRow
from undercroft.model.parts import Properties
from undercroft.packs.roll_chain import RollChain
from undercroft.platformer.generate.draft import BURIED, FIXTURE, LOOT, RESERVED, START, LevelDraft
from undercroft.platformer.generate.rooms import Room
from undercroft.platformer.generate.strides import cells_covered

#: How often a shop draws again before it settles for its fallback.
REDRAWS: Final = 20
KISS_PER_LEVEL: Final = 5000
KISSES_TO_BUY: Final = 3
#: No treasure lies on a block this close to a door, in both directions, or to an idol, in a straight line.
DOOR_CLEARING: Final = 2
IDOL_CLEARING: Final = 4

#: Big figures, which stand for the solids that they cover and so are not buried in them.
_FIGURES: Final = ("altar", "moai", "statue")
_SEALED_IN_THE_MOAI: Final = ("hedjet", "moai_door")


def furnish(cave: LevelDraft, content: CaveLevelContent, wanted: bool, rng: Rng) -> None:
    rooms = cave.plan.rooms
    for room in rooms:
        for cell, entry, name in room.marks:
            if name is not None:
                _put(cave, room, name, cell, entry.properties)
    for room in rooms:
        if room.reserved_for:
            cave.note_box(room.x, room.y, room.width, room.height, RESERVED)
            _stock_shop(cave, room, content, wanted, rng)
    _keep_doors_clear(cave)


def _put(cave: LevelDraft, room: Room, name: str, cell: int, properties: Properties) -> None:
    if cave.is_solid(cell) and name not in _FIGURES:
        properties = {**properties, "buried": True}
        cave.note(cell, BURIED)
    elif room.role == "moai" and name in _SEALED_IN_THE_MOAI:
        properties = {**properties, "buried": True}
    cave.fix(name, cell, properties)
    x, y = cave.point(cell)
    if name == "altar":
        cave.note_box(x, y - 1, cave.kinds[name].size[0], 1, LOOT)
    elif name in ("idol", "crystal_skull"):
        for down in range(-IDOL_CLEARING, IDOL_CLEARING + 1):
            reach = isqrt(IDOL_CLEARING**2 - down**2)
            cave.note_box(x - reach, y + down - 1, 2 * reach + 1, 1, LOOT)


def _keep_doors_clear(cave: LevelDraft) -> None:
    side = 2 * DOOR_CLEARING - 1
    width, height = cells_covered(cave.hero)
    for door in (cave.entrance, cave.exit):
        x, y = cave.point(door)
        cave.note_box(x - width // 2, y - height + 1, width // 2 * 2 + 1, height + 1, FIXTURE)
        cave.note_box(x - side // 2, y - side // 2 - 1, side, side, LOOT)
    if cave.plan.path:
        start = cave.plan.path[0]
        cave.note_box(start.x, start.y - 1, start.width, start.height + 2, START)


def _stock_shop(cave: LevelDraft, room: Room, content: CaveLevelContent, wanted: bool, rng: Rng) -> None:
    shop = content.tables.shops[room.reserved_for]
    for cell, entry, _ in room.marks:
        match entry.role:
            case "ware":
                name = _draw_ware(cave, shop, content, rng)
                tenths = 10 + max(content.depth - 2, 0) * shop.mark_up
                cave.fix(name, cell, {"price": cave.kinds[name].value * tenths // 10})
            case "prize" if shop.stock:
                cave.fix(content.entity_chain(shop.stock).roll(rng) or shop.fallback, cell, {"prize": True})
            case "hostess":
                kiss = KISS_PER_LEVEL * content.depth
                cave.fix("damsel", cell, {"price": KISSES_TO_BUY * kiss, "kiss": kiss})
            case "keeper":
                cave.fix("shopkeeper", cell, {"shop": room.reserved_for})
            case "sign":
                cave.fix("shop_sign", cell, {"shop": room.reserved_for})
            case "lamp":
                cave.fix("red_lamp" if shop.room == "parlour" else "lamp", cell, {})
            case "poster" if wanted:
                cave.fix("wanted_poster", cell, {})


def _draw_ware(cave: LevelDraft, shop: ShopRow, content: CaveLevelContent, rng: Rng) -> str:
    if shop.stock is None:
        return shop.fallback
    held = {entity.kind for entity in cave.entities}.difference(content.tables.lists.get("staples", ()))
    chain = content.entity_chain(shop.stock)
    for _ in range(REDRAWS + 1):
        name: str | None = chain.roll(rng)
        if name is not None and name not in held:
            return name
        if shop.relents:
            chain = RollChain(chain.result, chain.wins, chain.out_of - 1, chain.otherwise)
    return shop.fallback
