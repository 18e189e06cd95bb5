"""The dungeon walk: a turn-based playtest of a floor or a whole run. Mobs are shown, but nothing fights."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Literal

from undercroft.core.sight import field_of_view
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.seeds import Seed
from undercroft.sim.dungeon.barriers import Barrier
from undercroft.sim.dungeon.moves import Move
from undercroft.sim.dungeon.routes import steps_along, way_to
from undercroft.sim.dungeon.site import Site
from undercroft.sim.dungeon.walker import Outcome, Walker

#: Gives the floor at a depth and branch, or None if the run has none there.
Floors = Callable[[int, int], Level | None]

USUAL_VIEW_DISTANCE = 8


class DungeonWalk:
    """Walk a floor one `Move` at a time. A lone floor is won by its stairs down, and a run by the amulet.

    >>> import undercroft as uc
    >>> floor = uc.generate("dungeon", 42, depth=3)
    >>> walk = uc.DungeonWalk(floor)
    >>> for move in uc.prove(floor).inputs:
    ...     walk.step(move)
    >>> walk.phase
    'won'
    """

    def __init__(self, level: Level) -> None:
        if not isinstance(level, Level) or level.style != "dungeon":
            raise UndercroftError(
                f"DungeonWalk takes a dungeon floor, not {quote(level)}. Caves use CaveGame."
            )
        #: "dead" is a fall with no floor below.
        self.phase: Literal["playing", "won", "dead"] = "playing"
        self.steps = 0
        self._floors: Floors | None = None
        self._sites = {(level.depth, level.branch): (site := Site(level))}
        self._walker = Walker(site, site.index(level.entrance), Counter())
        self._outcome = Outcome("")
        self._look()

    @classmethod
    def run(cls, seed: Seed, *, depth: int | None = None, **options: Any) -> "DungeonWalk":
        """A whole run, from the top or from `depth`. The options are those of `generate`."""
        from undercroft.api import generate

        walk = cls(generate("dungeon", seed, depth, **options))
        options.pop("branch", None)
        walk._floors = partial(_generated_floor, seed, options)
        return walk

    @property
    def level(self) -> Level:
        """The floor that the walker is on, as it was generated."""
        return self._walker.site.level

    @property
    def position(self) -> Point:
        return self._walker.site.point(self._walker.index)

    @property
    def inventory(self) -> dict[str, int]:
        """What he carries, by kind, with the keys of this floor."""
        return dict(self._walker.inventory + self._walker.site.keys)

    @property
    def message(self) -> tuple[str, ...]:
        """What the last turn had to say."""
        return (self._outcome.message,) if self._outcome.message else ()

    def step(self, move: Move) -> None:
        """Take one turn. It does nothing once the walk is over."""
        try:
            move = Move(move)
        except ValueError:
            raise UndercroftError(f"{quote(move)} is not a Move. Pass one such as uc.Move.NORTH.") from None
        if self.phase != "playing":
            return
        self.steps += 1
        self._outcome = self._walker.turn(move)
        event = self._outcome.event
        if event == "amulet":
            self.phase = "won"
        elif event in ("down", "up", "branch", "fell"):
            self._leave(event)
        self._look()

    def copy(self) -> "DungeonWalk":
        """An independent walk with the same future."""
        twin = copy(self)
        twin._sites = {address: site.copy() for address, site in self._sites.items()}
        site = twin._sites[self.level.depth, self.level.branch]
        twin._walker = Walker(site, self._walker.index, self._walker.inventory.copy())
        return twin

    def _look(self) -> None:
        site = self._walker.site
        distance = site.level.properties.get("view_distance")
        radius = min(max(distance, 1), 20) if isinstance(distance, int) else USUAL_VIEW_DISTANCE
        opaque = site.cells.translate(site.level.tileset.table("opaque"))
        self._visible = bytes(field_of_view(opaque, site.width, *self.position, radius))
        site.memory |= int.from_bytes(self._visible)

    def _leave(self, way: str) -> None:
        depth, branch = self.level.depth, self.level.branch
        addresses = {"branch": (depth, 1), "up": (depth, 0) if branch else (depth - 1, 0)}
        site = self._site_at(*addresses.get(way, (depth + 1, 0)))
        if site is not None:
            arrival = self._arrival(site, way)
            self._walker = Walker(site, site.index(arrival), self._walker.inventory)
        elif way == "fell":
            self.phase = "dead"
        elif way == "down" or (branch and not self._gold_is_left()):
            self.phase = "won"
        else:
            self._outcome = Outcome(
                "nothing", "There is dark gold still to dig." if branch else "Not that way."
            )

    def _gold_is_left(self) -> bool:
        return any(item.kind == "dark_gold" for heap in self._walker.site.heaps.values() for item in heap)

    def _site_at(self, depth: int, branch: int) -> Site | None:
        if (depth, branch) not in self._sites and self._floors and (level := self._floors(depth, branch)):
            self._sites[depth, branch] = Site(level)
        return self._sites.get((depth, branch))

    def _arrival(self, site: Site, way: str) -> Point:
        level = site.level
        if way == "fell":
            weak = any(
                room.kind == "weak_floor" and room.contains(*self.position) for room in self.level.rooms
            )
            for room in level.rooms:
                if weak and room.kind == "pit":
                    return room.x + (room.width - 1) // 2, room.y + (room.height - 1) // 2
        if way != "up":
            return level.entrance
        if not self.level.branch:
            return level.exit or level.entrance
        stairs = site.cells.find(level.tileset.id("branch_stairs"))
        return site.point(stairs) if stairs >= 0 else level.entrance


def _generated_floor(seed: Seed, options: dict[str, Any], depth: int, branch: int) -> Level | None:
    from undercroft.api import Recipe

    run = Recipe("dungeon", branch, **options).run(seed)
    return run.level(depth) if depth in run.depths else None


class WalkView:
    """What a window or an environment reads of a walk. Maps have a byte for each cell, row after row."""

    def __init__(self, walk: DungeonWalk) -> None:
        self.walk = walk

    @property
    def site(self) -> Site:
        return self.walk._walker.site

    @property
    def event(self) -> str:
        """A word for what the last turn did, such as "step", "took" or "unlocked"."""
        return self.walk._outcome.event

    @property
    def visible(self) -> bytes:
        return self.walk._visible

    @property
    def remembered(self) -> bytes:
        return self.site.memory.to_bytes(len(self.site.cells))

    def travel(self, goal: Point, *, anywhere: bool = False) -> list[Move]:
        """Steps towards a cell over what the walker knows, or `anywhere` on the floor. The last may be a push."""
        site = self.site
        if not (0 <= goal[0] < site.width and 0 <= goal[1] < site.level.height):
            return []
        known = bytearray(site.barriers)
        hidden_trap = site.level.tileset.id("hidden_trap")
        for index, seen in enumerate(self.remembered):
            if not (seen or anywhere):
                known[index] = Barrier.WALL
            elif site.cells[index] == hidden_trap and known[index] == Barrier.TRAP:
                known[index] = Barrier.NONE
        target = site.index(goal)
        if known[target] not in (Barrier.WALL, Barrier.HIDDEN_DOOR, Barrier.CHASM):
            known[target] = Barrier.NONE
        way = way_to(known, site.width, self.walk._walker.index, [target], (Barrier.NONE, Barrier.TRAP))
        return [move for move, _ in steps_along(way or [], site.width)]
