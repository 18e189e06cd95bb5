"""The sorts of place that a roll can be made for. Each test takes the cell where the thing would go."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from undercroft.platformer.generate.draft import CREATURE, LevelDraft


class Spot(NamedTuple):
    #: The list of the draft's scan that such places are found in.
    among: Literal["floors", "ceilings", "blocks", "fillings"]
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
