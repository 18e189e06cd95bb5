"""Keep the way from the entrance to the exit open, by changing as little as will do."""

from collections.abc import Callable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.platformer.generate.content import LevelContent
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.earthworks import Earthworks
from undercroft.platformer.generate.painting import paint_room
from undercroft.platformer.generate.rooms import Room
from undercroft.platformer.generate.strides import cells_covered, scaffold_strides, strides_of
from undercroft.platformer.generate.trail import lay_trail
from undercroft.platformer.prove.travel import TravelCheck, check_travel

#: How often rooms are painted again without the player getting further, before the plan is given up.
PATIENCE: Final = 24
#: After this many, the rooms round about are painted again too.
NARROW_TRIES: Final = 4
#: How many trails are laid, each with shorter strides than the last, before the plan is given up.
TRAILS: Final = 5


def fill_passably(
    draft: LevelDraft,
    content: LevelContent,
    fill: Callable[[], None],
    rng: Rng,
    patience: int = PATIENCE,
    trails: int = 0,
    scaffolds: bool = False,
) -> list[Room]:
    """Give a painted level its doors, `fill` it, and mend it until the player gets through.

    Rooms are painted again for as long as `patience` lasts, and then up to so many `trails` are laid.
    With `scaffolds`, a `Hero` gets one trail of those instead, which is ugly but asks next to nothing of him.
    Returns the two rooms between which he keeps getting stuck, or none if he gets out.
    """
    _hang_doors(draft, content, rng.fork("doors"))
    terrain = bytes(draft.cells)
    fill()
    # Most levels pass at once. For the rest, mend the bare terrain first, and then what stands on it.
    if stuck_at(draft, content) is None:
        return []
    draft.strip(terrain)
    stuck = _open_the_way(draft, content, rng.fork("mend"), patience)
    if stuck is not None and scaffolds and draft.hero is not None:
        lay_trail(draft, content, scaffold_strides(draft.hero), b"", rng.fork("trail"))
        stuck = stuck_at(draft, content)
    elif stuck is not None and _lay_trails(draft, content, rng.fork("trail"), trails):
        stuck = None
    if stuck is None:
        fill()
        stuck = _clear_obstacles(draft, content)
    return [] if stuck is None else _trouble(draft, stuck)


def _open_the_way(draft: LevelDraft, content: LevelContent, rng: Rng, patience: int) -> int | None:
    """Paint again the rooms where the player gets stuck. Returns where he still does, if that never helps."""
    if not patience:
        return 0
    stuck, furthest, tries = stuck_at(draft, content), -1, 0
    while stuck is not None:
        tries = 0 if stuck > furthest else tries + 1
        furthest = max(furthest, stuck)
        if tries == patience:
            break
        for room in _trouble(draft, stuck) if tries < NARROW_TRIES else _surroundings(draft, stuck):
            paint_room(draft, room, content, rng)
        _hang_doors(draft, content, rng)
        stuck = stuck_at(draft, content)
    return stuck


def _lay_trails(draft: LevelDraft, content: LevelContent, rng: Rng, trails: int) -> bool:
    """Whether he gets through in the end. The first trails start from as far as he gets without one."""
    if not trails:
        return False
    strides = strides_of(draft.hero)
    for laid in range(trails):
        finished, reached = _travel(draft, content)
        if finished:
            return True
        if not lay_trail(draft, content, strides, reached if laid < 2 else b"", rng):
            return False
        strides = strides.shortened() if laid else strides
    return _travel(draft, content).finished


def _clear_obstacles(draft: LevelDraft, content: LevelContent) -> int | None:
    """Take what the rolls brought out of the player's way. Returns where he is still stuck."""
    stuck = stuck_at(draft, content)
    while stuck is not None and draft.obstacles:
        suspects = (
            _obstacles_in(draft, _trouble(draft, stuck))
            or _obstacles_in(draft, _surroundings(draft, stuck))
            or {cell for cell, _, _ in draft.obstacles}
        )
        _remove(draft, suspects, content)
        stuck = stuck_at(draft, content)
    return stuck


def _hang_doors(draft: LevelDraft, content: LevelContent, rng: Rng) -> None:
    for room in (draft.plan.path[0], draft.plan.path[-1]):
        door = next(cell for cell, entry, _ in room.marks if entry.role == "door")
        door = clear_doorway(draft, content, door, rng)
        draft.cells[door] = draft.tiles.id("exit" if room.role == "exit" else "entrance")
        under = door + draft.width
        if room.role == "exit":
            draft.exit = door
            draft.cells[under] = draft.bedrock
        else:
            draft.entrance = door
            if not draft.is_solid(under):
                draft.cells[under] = content.plain.roll(rng) or draft.bedrock


def clear_doorway(draft: LevelDraft, content: LevelContent, door: int, rng: Rng) -> int:
    """Make room at a door for a hero who covers several cells. Returns its cell, clear of the border."""
    width, height = cells_covered(draft.hero)
    if (width, height) == (1, 1):
        return door
    x, y = draft.point(door)
    door = draft.cell(min(max(x, 1 + width // 2), draft.width - 2 - width // 2), max(y, height))
    Earthworks(draft, content, rng).clear_doorway(door, width, height)
    return door


def can_reach(draft: LevelDraft, content: LevelContent, cell: int) -> bool:
    """Whether the player is seen to get from the entrance to a floor."""
    return _travel(draft, content, cell).finished


def _travel(draft: LevelDraft, content: LevelContent, end: int | None = None) -> TravelCheck:
    sticky = [(entity.x, entity.y) for entity in draft.entities if entity.kind in content.sticky_kinds]
    start, goal = draft.point(draft.entrance), draft.point(draft.exit if end is None else end)
    return check_travel(
        bytes(draft.cells), draft.width, draft.height, draft.tiles, start, goal, sticky, hero=draft.hero
    )


def stuck_at(draft: LevelDraft, content: LevelContent) -> int | None:
    """The index of the last room of the path that the player gets into, or None if he gets out."""
    finished, reached = _travel(draft, content)
    if finished:
        return None
    for index, room in reversed(list(enumerate(draft.plan.path))):
        starts = [draft.cell(room.x, room.y + y) for y in range(room.height)]
        if any(any(reached[start : start + room.width]) for start in starts):
            return index
    return 0


def _trouble(draft: LevelDraft, stuck: int) -> list[Room]:
    """The room that he is stuck in, and the next; or the one before, if he is stuck in the last."""
    first = min(stuck, len(draft.plan.path) - 2)
    return draft.plan.path[first : first + 2]


def _surroundings(draft: LevelDraft, stuck: int) -> list[Room]:
    middle = draft.plan.path[stuck]
    return [
        room
        for room in draft.plan.rooms
        if abs(room.x - middle.x) <= room.width and abs(room.y - middle.y) <= room.height
    ]


def _obstacles_in(draft: LevelDraft, rooms: list[Room]) -> set[int]:
    return {cell for cell, _, _ in draft.obstacles if any(room.holds(*draft.point(cell)) for room in rooms)}


def _remove(draft: LevelDraft, cells: set[int], content: LevelContent) -> None:
    cells = content.whole_obstacles(draft, cells)
    for cell, tile, added in reversed(draft.obstacles):
        if cell not in cells:
            continue
        if added:
            draft.entities = [entity for entity in draft.entities if entity is not added]
        else:
            content.before_removal(draft, cell)
            draft.cells[cell] = tile
    draft.obstacles = [obstacle for obstacle in draft.obstacles if obstacle[0] not in cells]
