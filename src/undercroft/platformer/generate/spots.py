"""The sorts of place that a roll can be made for, and how a tile or a plain entity is put on one."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from undercroft.platformer.generate.draft import CREATURE, FIXTURE, RESERVED, START, LevelDraft
from undercroft.platformer.generate.rows import Roll


class Spot(NamedTuple):
    #: The list of the draft's scan that such places are found in.
    among: Literal["floors", "ceilings", "blocks", "fillings"]
    #: Takes the cell where the thing would go.
    fits: Callable[[LevelDraft, int], bool]
    #: The note that a result leaves on its cell, which keeps others of its sort away.
    claims: int = CREATURE


def dry_floor(draft: LevelDraft, cell: int) -> bool:
    return draft.is_floor(cell) and not draft.is_liquid(cell)


def wet_floor(draft: LevelDraft, cell: int) -> bool:
    return draft.is_floor(cell) and draft.is_liquid(cell)


def raised_dry_floor(draft: LevelDraft, cell: int) -> bool:
    """Not on a room's bottom row."""
    return dry_floor(draft, cell) and (cell // draft.width + 1) % draft.room_height != 0


def thick_floor(draft: LevelDraft, cell: int) -> bool:
    """On a block that nothing could hang from."""
    return draft.is_floor(cell) and not ceiling(draft, cell + 2 * draft.width)


def ceiling(draft: LevelDraft, cell: int) -> bool:
    above_last_rows = cell // draft.width < draft.height - 3
    return above_last_rows and draft.is_clear(cell) and draft.is_clear(cell + draft.width)


PLAIN_SPOTS: Final = {
    "floor": Spot("floors", LevelDraft.is_floor),
    "dry_floor": Spot("floors", dry_floor),
    "wet_floor": Spot("floors", wet_floor),
    "raised_dry_floor": Spot("floors", raised_dry_floor),
    "thick_floor": Spot("floors", thick_floor),
    "ceiling": Spot("ceilings", ceiling),
}


def put(draft: LevelDraft, name: str, cell: int, roll: Roll, spot: Spot) -> int | None:
    """Returns its top left cell, or None if there is no room for it."""
    kind = draft.kinds.get(name)
    if kind is None:
        draft.obstruct(cell, draft.tiles.id(name))
        return cell
    if roll.clear or kind.size != (1, 1):
        width, height = roll.clear or kind.size
        hangs = spot.among == "ceilings"
        if not _make_room(draft, cell if hangs else cell - (height - 1) * draft.width, width, height, roll):
            return None
        cell -= 0 if hangs else (kind.size[1] - 1) * draft.width
    draft.add(name, cell, roll.properties)
    return cell


def _make_room(draft: LevelDraft, corner: int, width: int, height: int, roll: Roll) -> bool:
    barred = FIXTURE | CREATURE | RESERVED | (START if roll.spares_start else 0)
    cells = [corner + draft.cell(x, y) for y in range(height) for x in range(width)]
    if any(cell >= draft.size or draft.is_solid(cell) or draft.noted(cell, barred) for cell in cells):
        return False
    for cell in cells:
        draft.note(cell, CREATURE)
    return True
