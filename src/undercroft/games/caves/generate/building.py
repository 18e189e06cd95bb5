"""Build one level, step by step."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import pairwise
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate import corrections, fixed_plans, secrets
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.generate.floorplan import draw_floorplan, features_of, settled
from undercroft.games.caves.generate.furnishing import furnish
from undercroft.games.caves.generate.nature import enrich_rock
from undercroft.games.caves.generate.plan import HEDJET_WORN
from undercroft.games.caves.generate.schedule import DepthOdds
from undercroft.games.caves.pack.rows import Notice
from undercroft.games.caves.rules import LAST_MOAI_DEPTH, treasure_grade
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.games.caves.traps import TRAP_TILES
from undercroft.games.history import History
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.parts import Message, RoomBox, Scalar
from undercroft.model.rules import Rules
from undercroft.model.versions import GENERATOR
from undercroft.packs.diagnostics import RoomError
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.mending import PATIENCE, TRAILS, fill_passably, stuck_at
from undercroft.platformer.generate.painting import paint_plan
from undercroft.platformer.generate.spawning import populate
from undercroft.platformer.generate.strides import require_strides

#: How many plans of rooms may prove impassable before the pack is blamed.
PLANS_TRIED: Final = 8
#: How many more a `Hero` gets, with scaffolds for his way up and down.
SCAFFOLDED_PLANS: Final = 12
#: A pack's hero may be given rooms that were not drawn for him, so they are soon left for a trail.
HERO_PATIENCE: Final = 3
#: The empty rows under an area with an open bottom.
ABYSS: Final = 5
#: When the opening messages show, and how many may.
FIRST_STEP, STEPS_APART, MOST_MESSAGES = 10, 209, 3


def build_level(
    content: CaveLevelContent, odds: DepthOdds, hero: Hero | None, history: History, rng: Rng
) -> Level:
    """Each step draws from a stream of its own, so a change to one leaves the dice of the rest alone."""
    rules = _rules(content, hero, history)
    cave = _build_lair(content, hero, rng) if rules.boss else _build_passable(content, odds, rules, rng)
    _arm_traps(cave, "dark" in content.tags)
    if "udjat" in content.tags:
        secrets.leave_chest_and_key(cave, content, rng.fork("key"))
    if "dark" in content.tags:
        cave.add("flare_crate", secrets.beside(cave, cave.entrance), {})
    if rules.wanted and cave.plan.path:
        cave.add("shopkeeper", cave.exit, {"angry": True})
    corrections.spare_damsels(cave)
    corrections.add_essentials(cave, odds.forced, rng.fork("essentials"))
    if content.area.quotas:
        corrections.meet_quotas(cave, content, rng.fork("quotas"))
    if content.border:
        corrections.lay_border(cave, content.border)
    if content.area.goal and content.depth == content.area.depths[-1]:
        corrections.put_goal(cave, content.area.goal)
        rules = rules.__replace__(goal=(cave.point(cave.exit),))
    return _finished(cave, content, rules)


def _rules(content: CaveLevelContent, hero: Hero | None, history: History) -> Rules:
    if content.tables.is_blank:
        return Rules(threats_wait=True, lay_trap_tiles=False, supplies=False, numbered=True, hero=hero)
    boss = content.area.plan == "lair"
    # A dark level's message says that the Hedjet shines, so he has it there even if the Moai may be ahead.
    crowned = history.hedjet and (content.depth > LAST_MOAI_DEPTH or {HEDJET_WORN, "dark"} <= content.tags)
    return Rules(
        boss=boss,
        timed=content.depth > 1 and not boss,
        threats_wait=True,
        # The check of the way through saw only tiles, so a pack's trap that was given none must not get one.
        lay_trap_tiles=not content.shared.is_own,
        treasure_grade=treasure_grade(content.tables.lineage(content.area_name)),
        equipment=("hedjet",) if crowned else (),
        wanted=history.wanted,
        numbered=True,
        hero=hero,
    )


def _build_passable(content: CaveLevelContent, odds: DepthOdds, rules: Rules, rng: Rng) -> LevelDraft:
    """A level whose final tiles and webs the player has been seen to get through."""
    for attempt in range(PLANS_TRIED + (SCAFFOLDED_PLANS if rules.hero else 0)):
        stream = rng.fork("attempt", attempt)
        if "black_market" in content.tags:
            plan = fixed_plans.market_plan(content, stream.fork("plan"))
        else:
            plan = draw_floorplan(content, odds, stream.fork("plan"))
        if odds.direction == "up":
            plan.reverse()
        climbs, falls = plan.climbs_and_falls()
        height = 1 + content.room_size[1] * len(plan.grid) + (ABYSS if content.area.open_bottom else 1)
        cave = paint_plan(plan, height, content.area.open_bottom, content, stream.fork("rooms"))
        cave.hero = rules.hero
        # Rooms promise a way across and down to their pack's own hero. Any other way is made by a trail.
        promised = rules.hero == content.tables.hero and not climbs
        patience = 0 if not promised else PATIENCE if rules.hero is None else HERO_PATIENCE
        trails = 0 if rules.hero is None and odds.direction == "down" else TRAILS
        fill = partial(_fill, cave, content, rules.wanted, stream)
        trouble = fill_passably(cave, content, fill, stream, patience, trails, attempt >= PLANS_TRIED)
        if not trouble:
            return cave
        odds = settled(odds, plan)
    if rules.hero is not None:
        require_strides(rules.hero, climbs, falls)
    blamed = [room.drawn[0] for room in trouble]
    first, second = (f"{layout.name} ({layout.path}:{layout.lines[0]})" for layout in blamed)
    if rules.hero != content.tables.hero:
        raise UndercroftError(
            printable(
                f"The rooms cannot serve this hero on level {content.depth}: no way that was dug let him "
                f"through, last between {first} and {second}. Make him smaller, or his jump stronger."
            )
        )
    raise RoomError(
        printable(
            f"The pack's rooms leave level {content.depth} no way to its exit: the player keeps getting "
            f"stuck, last between {first} and {second}. Open a way."
        ),
        [layout.name for layout in blamed],
        "Run `undercroft pack check` to find the room at fault.",
    )


def _build_lair(content: CaveLevelContent, hero: Hero | None, rng: Rng) -> LevelDraft:
    """The way to the final door is the arena's bare ground, which only a user's tables can spoil."""
    plan = fixed_plans.lair_plan()
    cave = paint_plan(plan, fixed_plans.LAIR_HEIGHT, content.area.open_bottom, content, rng.fork("rooms"))
    cave.hero = hero
    fixed_plans.lay_arena(cave, content, rng.fork("arena"))
    _fill(cave, content, False, rng)
    if content.shared.is_own and stuck_at(cave, content) is not None:
        raise UndercroftError(
            f"The pack leaves level {content.depth} no way across the arena to the final door. Make the "
            f"`plain` material of {content.area_name} solid ground, and keep rolls of tiles and webs out "
            "of it."
        )
    return cave


def _fill(cave: LevelDraft, content: CaveLevelContent, wanted: bool, rng: Rng) -> None:
    """Put into bare terrain all that rooms, rocks and rolls bring."""
    furnish(cave, content, wanted, rng.fork("shops"))
    cave.scan()
    if "hidden_door" in content.tags:
        secrets.hide_door(cave, content, rng.fork("hidden door"))
    if "gold_door" in content.tags:
        secrets.stand_gold_door(cave, content, rng.fork("gold door"))
    enrich_rock(cave, content.rocks, rng.fork("rock"))
    populate(cave, content, rng.fork("rolls"))


def _arm_traps(cave: LevelDraft, dark: bool) -> None:
    for tile, trap in TRAP_TILES.items():
        properties: dict[str, Scalar] = {"facing": trap.facing} if trap.facing else {}
        if dark and trap.has_works:
            properties["lit"] = True
        number, cell = CAVE_TILES.id(tile), -1
        while not trap.is_lower_half and (cell := cave.cells.find(number, cell + 1)) >= 0:
            cave.add(trap.kind, cell, properties)


def _finished(cave: LevelDraft, content: CaveLevelContent, rules: Rules) -> Level:
    rooms = cave.plan.rooms
    boxes = [
        RoomBox(room.reserved_for or room.drawn[0].name, room.role, room.x, room.y, room.width, room.height)
        for room in rooms
    ]
    index_of = {room: index for index, room in enumerate(rooms)}
    path = [index_of[room] for room in cave.plan.path]
    tags = content.tags | features_of(cave.plan)
    return Level(
        style="caves",
        depth=content.depth,
        area=content.area_name,
        generator=GENERATOR,
        features=tuple(
            [feature for feature in (*CAVES.features, *content.tables.own_features) if feature in tags]
        ),
        width=cave.width,
        height=cave.height,
        cells=bytes(cave.cells),
        entrance=cave.point(cave.entrance),
        exit=cave.point(cave.exit),
        rooms=tuple(boxes),
        links=tuple(pairwise(path)),
        entities=tuple(cave.entities),
        messages=opening_messages(content.tables.notices, tags),
        rules=rules,
    )


def opening_messages(notices: Mapping[str, Notice], tags: Collection[str]) -> tuple[Message, ...]:
    messages: list[Message] = []
    for tag, notice in notices.items():
        if tag not in tags:
            continue
        with_hedjet = notice.with_hedjet if HEDJET_WORN in tags else ()
        as_third = notice.as_third if len(messages) == 2 else ()
        lines = with_hedjet or as_third or notice.lines
        messages.append(Message(FIRST_STEP + STEPS_APART * len(messages), lines))
        if notice.last or len(messages) == MOST_MESSAGES:
            break
    return tuple(messages)
