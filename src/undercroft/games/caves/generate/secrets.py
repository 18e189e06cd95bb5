"""The things that lead to the City of Gold: the locked chest and its key, the hidden door, the gold door."""

from collections.abc import Iterable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.tiles import BEDROCK, MASONRY
from undercroft.model.errors import UndercroftError
from undercroft.platformer.generate.draft import BURIED, FIXTURE, NO_TRAP, RESERVED, LevelDraft

#: A door's first site is tried at one in this many, and each later one at one in one fewer.
COUNTDOWN: Final = 160
KEY_SWEEPS: Final = 7
KEY_ONE_IN: Final = 8


def hide_door(cave: LevelDraft, content: CaveLevelContent, rng: Rng) -> None:
    """Bury the way to the Black Market in a block, and make the one under it indestructible."""
    hosts = [block - cave.width for block in cave.blocks if block >= 3 * cave.width]
    tried = [cell for cell in hosts if cave.is_solid(cell)]
    usable = (bool(cave.natural[cave.tile(cell)]) and _can_take_door(cave, cell) for cell in tried)
    cell = tried[_count_down(usable, "hidden door", content, rng)]
    cave.bury("hidden_door", cell)
    _found_door(cave, cell)


def stand_gold_door(cave: LevelDraft, content: CaveLevelContent, rng: Rng) -> None:
    """Stand the way to the City on a floor. No floor that the scan meets before it gets a spear trap."""
    usable = (not cave.tile(cell) and _can_take_door(cave, cell) for cell in cave.floors)
    index = _count_down(usable, "gold door", content, rng)
    for cell in cave.floors[:index]:
        cave.note(cell, NO_TRAP)
    cave.add("gold_door", cave.floors[index], {})
    _found_door(cave, cave.floors[index])


def _can_take_door(cave: LevelDraft, cell: int) -> bool:
    under = cell + cave.width
    plain = cave.natural[cave.tile(under)] or cave.tile(under) in (BEDROCK, MASONRY)
    taken = cave.noted(cell, FIXTURE | BURIED | RESERVED) or cave.noted(under, FIXTURE)
    return bool(plain) and not taken


def _count_down(usable: Iterable[bool], door: str, content: CaveLevelContent, rng: Rng) -> int:
    """The index of the site that wins. If the count runs out first, the last that could be used."""
    last = None
    for index, fits in enumerate(usable):
        if fits:
            last = index
            if rng.one_in(max(COUNTDOWN - index, 1)):
                break
    if last is None:
        raise UndercroftError(
            f"Level {content.depth} has no natural rock to take the {door}. Give the rooms of "
            f"{content.area_name} some '#', or set the door to \"never\" in caves/features.toml."
        )
    return last


def _found_door(cave: LevelDraft, cell: int) -> None:
    cave.cells[cell + cave.width] = BEDROCK
    cave.note(cell, FIXTURE)
    cave.note(cell + cave.width, FIXTURE)


def leave_chest_and_key(cave: LevelDraft, content: CaveLevelContent, rng: Rng) -> None:
    """Stand the locked chest by the exit if no alcove took it, and swap a piece of treasure for its key."""
    if not any(entity.kind == "locked_chest" for entity in cave.entities):
        cave.add("locked_chest", beside(cave, cave.exit), {})
    kinds = content.tables.lists.get("key_decoys", ())
    loose = {
        cave.cell(entity.x, entity.y): entity
        for entity in cave.entities
        if entity.kind in kinds and not entity.properties
    }
    cells = [cell for cell in cave.floors if cell in loose and not cave.noted(cell, FIXTURE)]
    if not cells:
        cave.add("key", beside(cave, cave.entrance), {})
        return
    cell = next((cell for cell in cells * KEY_SWEEPS if rng.one_in(KEY_ONE_IN)), cells[0])
    cave.entities.remove(loose[cell])
    cave.add("key", cell, {})


def beside(cave: LevelDraft, door: int) -> int:
    """Left of a door if that cell is not solid, else right of it, else the door's own."""
    return next((cell for cell in (door - 1, door + 1) if not cave.is_solid(cell)), door)
