"""Corrections to a finished level. They come last and change no way through it, so nothing else moves."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.pack.spots import far_floor
from undercroft.games.caves.tiles import AIR, BEDROCK
from undercroft.model.errors import UndercroftError
from undercroft.model.parts import Entity
from undercroft.platformer.generate.draft import CREATURE, FIXTURE, LOOT, RESERVED, START, LevelDraft
from undercroft.platformer.generate.mending import can_reach

#: The monsters that a feature is asked for, and that its rooms and rolls may fail to bring.
ESSENTIALS: Final = {"yeti_lair": ("yeti_king", "yeti"), "graveyard": ("zombie",)}


def spare_damsels(cave: LevelDraft) -> None:
    """Leave out a Man Trap on or beside a damsel: it would eat her as soon as she came into view."""
    kinds = {it.kind for it in cave.entities}
    if not any((cave.kinds[kind].behaviour or kind) == "mantrap" for kind in kinds):
        return
    for damsel in [entity for entity in cave.entities if _acts_as(cave, entity) == "damsel"]:
        cave.entities = [
            it
            for it in cave.entities
            if not (it.y == damsel.y and abs(it.x - damsel.x) <= 1 and _acts_as(cave, it) == "mantrap")
        ]


def add_essentials(cave: LevelDraft, forced: frozenset[str], rng: Rng) -> None:
    """Give each forced feature the monsters that it lacks, on the lowest floors that have room."""
    for feature, names in ESSENTIALS.items():
        for name in names if feature in forced else ():
            if name not in cave.kinds or any(_acts_as(cave, it) == name for it in cave.entities):
                continue
            if sites := _sites(cave, name, START) or _sites(cave, name, 0):
                lowest = [cell for cell in sites if cell // cave.width == sites[-1] // cave.width]
                cave.fix(name, rng.fork(name).pick(lowest), {})


def meet_quotas(cave: LevelDraft, content: CaveLevelContent, rng: Rng) -> None:
    """Stand the level's share of each quota where he can get. Deeper levels have what does not divide."""
    area, depth = content.area, content.depth
    first, last = area.depths[0], area.depths[-1]
    for name, count in area.quotas.items():
        sites, to_feet = _sites(cave, name, LOOT), (cave.kinds[name].size[1] - 1) * cave.width
        rng.fork(name).shuffle(sites)
        reached = (cell for cell in sites if can_reach(cave, content, cell + to_feet))
        for _ in range(last - depth, count, last - first + 1):
            if (cell := next(reached, None)) is None:
                raise UndercroftError(
                    f"Level {depth} has no floor in reach left for a {name}. Lower its quota."
                )
            cave.fix(name, cell, {})


def lay_border(cave: LevelDraft, tile: str) -> None:
    sides = (*range(0, cave.size, cave.width), *range(cave.width - 1, cave.size, cave.width))
    for cell in (*range(cave.width), *sides, *range(cave.size - cave.width, cave.size)):
        if cave.tile(cell) == BEDROCK:
            cave.cells[cell] = cave.tiles.id(tile)


def put_goal(cave: LevelDraft, name: str) -> None:
    """It takes the exit's place. A copy that a roll or a room gave would win nothing, so none is left."""
    cave.entities = [it for it in cave.entities if it.kind != name]
    cave.cells[cave.exit] = AIR
    cave.fix(name, cave.exit, {})


def _acts_as(cave: LevelDraft, entity: Entity) -> str:
    return cave.kinds[entity.kind].behaviour or entity.kind


def _sites(cave: LevelDraft, name: str, avoided: int) -> list[int]:
    """In reading order, the top left cell of each empty place on firm ground, away from the entrance."""
    width, height = cave.kinds[name].size
    barred = CREATURE | FIXTURE | RESERVED | avoided
    sites = []
    for foot in sorted(set(cave.floors)):
        feet = range(foot, foot + width)
        cells = [cell - up * cave.width for cell in feet for up in range(height)]
        if all(not (cave.tile(cell) or cave.noted(cell, barred)) for cell in cells) and all(
            far_floor(cave, cell) and _is_firm(cave, cell + cave.width) for cell in feet
        ):
            sites.append(min(cells))
    return sites


def _is_firm(cave: LevelDraft, cell: int) -> bool:
    flags = cave.tiles.by_id[cave.tile(cell)].flags
    return "solid" in flags and not {"fragile", "falling", "pushable"}.intersection(flags)
