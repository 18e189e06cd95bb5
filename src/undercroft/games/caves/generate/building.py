"""Build one level, stage by stage."""

from itertools import pairwise
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate import casting, fixed_plans, secrets
from undercroft.games.caves.generate.cave import Cave
from undercroft.games.caves.generate.floorplan import draw_floorplan, settled
from undercroft.games.caves.generate.furnishing import furnish
from undercroft.games.caves.generate.kit import Kit
from undercroft.games.caves.generate.mending import (
    clear_obstacles,
    hang_doors,
    open_the_way,
    stuck_at,
    trouble,
)
from undercroft.games.caves.generate.messages import opening_messages
from undercroft.games.caves.generate.painting import enrich_rock, paint_room
from undercroft.games.caves.generate.plan import HEDJET_WORN
from undercroft.games.caves.generate.rooms import Floorplan
from undercroft.games.caves.generate.schedule import Stage
from undercroft.games.caves.generate.spawning import populate
from undercroft.games.caves.pack.room_files import ROOM_HEIGHT, ROOM_WIDTH
from undercroft.games.caves.rules import LAST_MOAI_DEPTH, treasure_grade
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.games.caves.traps import TRAP_TILES
from undercroft.games.history import History
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level
from undercroft.model.parts import RoomBox, Scalar
from undercroft.model.rules import Rules
from undercroft.model.versions import GENERATOR

#: How many plans of rooms may prove impassable before the pack is blamed.
PLANS_TRIED: Final = 8
#: The empty rows under an area with an open bottom.
ABYSS: Final = 5


def build_level(kit: Kit, stage: Stage, size: tuple[int, int], history: History, rng: Rng) -> Level:
    """Each stage draws from a stream of its own, so a change to one leaves the dice of the rest alone."""
    rules = _rules(kit, history)
    cave = _build_lair(kit, rng) if rules.boss else _build_passable(kit, stage, size, rules.wanted, rng)
    _arm_traps(cave, "dark" in kit.tags)
    if "udjat" in kit.tags:
        secrets.leave_chest_and_key(cave, kit, rng.fork("key"))
    if "dark" in kit.tags:
        cave.add("flare_crate", secrets.beside(cave, cave.entrance), {})
    if rules.wanted and cave.plan.path:
        cave.add("shopkeeper", cave.exit, {"angry": True})
    casting.spare_damsels(cave)
    casting.add_essentials(cave, stage.forced, rng.fork("essentials"))
    return _finished(cave, kit, rules)


def _rules(kit: Kit, history: History) -> Rules:
    boss = kit.area.plan == "lair"
    # A dark level's message says that the Hedjet shines, so he has it there even if the Moai may be ahead.
    crowned = history.hedjet and (kit.depth > LAST_MOAI_DEPTH or {HEDJET_WORN, "dark"} <= kit.tags)
    return Rules(
        boss=boss,
        timed=kit.depth > 1 and not boss,
        threats_wait=True,
        # The check of the way through saw only tiles, so a pack's trap that was given none must not get one.
        lay_trap_tiles=not kit.workshop.is_own,
        treasure_grade=treasure_grade(kit.tables.lineage(kit.area_name)),
        equipment=("hedjet",) if crowned else (),
        wanted=history.wanted,
        numbered=True,
    )


def _build_passable(kit: Kit, stage: Stage, size: tuple[int, int], wanted: bool, rng: Rng) -> Cave:
    """A level whose final tiles and webs the player has been seen to get through."""
    for attempt in range(PLANS_TRIED):
        stream = rng.fork("attempt", attempt)
        if "black_market" in kit.tags:
            plan = fixed_plans.market_plan(kit, stream.fork("plan"))
        else:
            plan = draw_floorplan(kit, stage, size, stream.fork("plan"))
        height = 1 + ROOM_HEIGHT * len(plan.grid) + (ABYSS if kit.area.open_bottom else 1)
        cave = _paint(plan, height, kit, stream.fork("rooms"))
        hang_doors(cave, kit, stream.fork("doors"))
        terrain = bytes(cave.cells)
        _fill(cave, kit, wanted, stream)
        # Most levels pass at once. For the rest, mend the bare terrain first, and then what stands on it.
        if stuck_at(cave) is None:
            return cave
        cave.strip(terrain)
        stuck = open_the_way(cave, stuck_at(cave), kit, stream.fork("mend"))
        if stuck is None:
            _fill(cave, kit, wanted, stream)
            stuck = clear_obstacles(cave, stuck_at(cave))
        if stuck is None:
            return cave
        blamed = [room.drawn[0] for room in trouble(cave, stuck)]
        stage = settled(stage, plan)
    first, second = (f"{layout.name} ({layout.path}:{layout.lines[0]})" for layout in blamed)
    raise UndercroftError(
        printable(
            f"The pack's rooms leave level {kit.depth} no way to its exit: the player keeps getting stuck, "
            f"last between {first} and {second}. Run `undercroft pack check` to find the room at fault."
        )
    )


def _build_lair(kit: Kit, rng: Rng) -> Cave:
    """The way to the final door is the arena's bare ground, which only a user's tables can spoil."""
    cave = _paint(fixed_plans.lair_plan(), fixed_plans.LAIR_HEIGHT, kit, rng.fork("rooms"))
    fixed_plans.lay_arena(cave, kit, rng.fork("arena"))
    _fill(cave, kit, False, rng)
    if kit.workshop.is_own and stuck_at(cave) is not None:
        raise UndercroftError(
            f"The pack leaves level {kit.depth} no way across the arena to the final door. Make the `plain` "
            f"material of {kit.area_name} solid ground, and keep rolls of tiles and webs out of it."
        )
    return cave


def _fill(cave: Cave, kit: Kit, wanted: bool, rng: Rng) -> None:
    """Put into bare terrain all that rooms, rocks and rolls bring."""
    furnish(cave, kit, wanted, rng.fork("shops"))
    cave.scan()
    if "hidden_door" in kit.tags:
        secrets.hide_door(cave, kit, rng.fork("hidden door"))
    if "gold_door" in kit.tags:
        secrets.stand_gold_door(cave, kit, rng.fork("gold door"))
    enrich_rock(cave, kit, rng.fork("rock"))
    populate(cave, kit, rng.fork("rolls"))


def _paint(plan: Floorplan, height: int, kit: Kit, rng: Rng) -> Cave:
    cave = Cave(plan, height, kit.tables.tiles, kit.tables.kinds, kit.workshop.natural)
    cave.draw_border(kit.area.open_bottom)
    for index, room in enumerate(plan.rooms):
        paint_room(cave, room, kit, rng.fork("room", index))
    return cave


def _arm_traps(cave: Cave, dark: bool) -> None:
    for tile, trap in TRAP_TILES.items():
        properties: dict[str, Scalar] = {"facing": trap.facing} if trap.facing else {}
        if dark and trap.has_works:
            properties["lit"] = True
        number, cell = CAVE_TILES.id(tile), -1
        while not trap.is_lower_half and (cell := cave.cells.find(number, cell + 1)) >= 0:
            cave.add(trap.kind, cell, properties)


def _finished(cave: Cave, kit: Kit, rules: Rules) -> Level:
    rooms = cave.plan.rooms
    index_of = {room: index for index, room in enumerate(rooms)}
    path = [index_of[room] for room in cave.plan.path]
    tags = kit.tags | cave.plan.features
    return Level(
        style="caves",
        depth=kit.depth,
        area=kit.area_name,
        generator=GENERATOR,
        features=tuple([feature for feature in CAVES.features if feature in tags]),
        width=cave.width,
        height=cave.height,
        cells=bytes(cave.cells),
        entrance=cave.point(cave.entrance),
        exit=cave.point(cave.exit),
        rooms=tuple(
            [
                RoomBox(room.shop or room.drawn[0].name, room.role, room.x, room.y, ROOM_WIDTH, ROOM_HEIGHT)
                for room in rooms
            ]
        ),
        links=tuple(pairwise(path)),
        entities=tuple(cave.entities),
        messages=opening_messages(kit.tables.notices, tags),
        rules=rules,
    )
