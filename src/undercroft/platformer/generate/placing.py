"""Put a tile or a plain entity on a spot."""

from undercroft.platformer.generate.draft import CREATURE, FIXTURE, RESERVED, START, LevelDraft
from undercroft.platformer.generate.rows import Roll
from undercroft.platformer.generate.spots import Spot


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
