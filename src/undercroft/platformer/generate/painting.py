"""Turn a room's layout into tiles."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.packs.diagnostics import RoomError
from undercroft.packs.roll_chain import RollChain
from undercroft.platformer.generate.content import LevelContent
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.rooms import Floorplan, Room
from undercroft.platformer.generate.rows import Layout

AIR: Final = 0


def paint_plan(
    plan: Floorplan, height: int, open_bottom: bool, content: LevelContent, rng: Rng
) -> LevelDraft:
    """A level of this many rows of tiles, with its border drawn and each room painted from its own stream."""
    draft = LevelDraft(plan, height, content.shared.tiles, content.shared.kinds, content.shared.natural)
    draft.draw_border(open_bottom)
    for index, room in enumerate(plan.rooms):
        paint_room(draft, room, content, rng.fork("room", index))
    return draft


def paint_room(draft: LevelDraft, room: Room, content: LevelContent, rng: Rng) -> None:
    """Paint a room afresh, over whatever it held."""
    for layout in room.drawn:
        if layout.at_most is not None:
            draft.uses[layout.name] -= 1
    room.drawn, room.marks = [], []
    layout = _stamp(draft, room, room.kind, 0, 0, content, rng)
    for x, y, kind in layout.slots:
        _stamp(draft, room, kind, x, y, content, rng)
    content.finish_room(draft, room, rng)


def _stamp(
    draft: LevelDraft, room: Room, kind: str, left: int, top: int, content: LevelContent, rng: Rng
) -> Layout:
    """Pick a layout or chunk of a kind, and roll each of its cells."""
    layout = _pick(draft, kind, content, rng) if room.forced is None or room.drawn else room.forced
    if layout.at_most is not None:
        draft.uses[layout.name] = draft.uses.get(layout.name, 0) + 1
    room.drawn.append(layout)
    legend = content.legend(layout)
    step = -1 if room.mirrored else 1
    start = draft.cell(room.x + (room.width - 1 - left if room.mirrored else left), room.y + top)
    for row in layout.rows:
        cell = start
        for index in range(len(row)):
            # Glyphs come in runs, for each of which the legend is read once.
            if index == 0 or row[index] != row[index - 1]:
                entry = legend.get(row[index])  # None in a slot
                tile: RollChain | None = None if entry is None else entry.tile
                is_marked = entry is not None and bool(entry.entity is not None or entry.role)
            if entry is not None:
                chain = tile
                if is_marked:
                    entity = None if entry.entity is None else entry.entity.roll(rng)
                    room.marks.append((cell, entry, entity))
                    if entity is None and entry.otherwise is not None:
                        chain = entry.otherwise
                draft.cells[cell] = AIR if chain is None else chain.roll(rng) or AIR
            cell += step
        start += draft.width
    return layout


def _pick(draft: LevelDraft, kind: str, content: LevelContent, rng: Rng) -> Layout:
    pool = content.pool(kind)
    weights = pool.weights
    if pool.limited:
        weights = tuple([_weight_left(draft, layout) for layout in pool.layouts])
        if not any(weights):
            spent = pool.layouts[0]
            raise RoomError(
                f"{spent.path}:{spent.lines[0]}: level {content.depth} needs more {kind} layouts than "
                f"{spent.name}'s at_most of {spent.at_most} allows. Raise it, or add one with no limit.",
                [spent.name],
            )
    return pool.layouts[rng.weighted(weights)]


def _weight_left(draft: LevelDraft, layout: Layout) -> int:
    return layout.weight if layout.at_most is None or draft.uses.get(layout.name, 0) < layout.at_most else 0
