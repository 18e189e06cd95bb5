"""Adding dangers to a cave and taking them away. They are those that its own area has."""

from collections.abc import Callable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.difficulty.slips import MISSED
from undercroft.games.caves.difficulty.survival import risks_of
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.live.proofs import prove_level
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.games.caves.play.step import MISHAPS
from undercroft.games.caves.prove import prove_cave
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.traps import TRAP_TILES
from undercroft.games.steering import Tuner
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point
from undercroft.model.proof import Proof
from undercroft.model.rating import CERTAIN, Place, Risks, cells_near
from undercroft.platformer.motion import AIRBORNE

#: In cells: nothing is added so near the entrance or the exit, or farther than this over or under the route.
START_CLEARING, EXIT_CLEARING, REACH = 6, 1, 4
#: In cells: how far from where he is hurt the culprit may have started.
RANGE: Final = 14
#: Of the dangers added where there are both monsters and deadly tiles, one in so many is a tile.
TILE_ONE_IN: Final = 4
#: The live search's budget, in steps, and as many more for each step of the route.
LIVE_STEPS, LIVE_STEPS_EACH = 10_000, 40
#: A cause of harm that is not its culprit's own kind.
SOURCES: Final = {"arrow": "arrow_trap", "spears": "spear_trap"}
#: A monster with one of these properties bears something that the run needs.
BURDENS: Final = ("sceptre", "holds")


class CaveTuner(Tuner):
    def __init__(self, content: CaveLevelContent, finish: Callable[[Level], Level]) -> None:
        """`finish` makes an edited level whole."""
        self.content, self.finish = content, finish
        self.kinds, self.tiles = content.shared.kinds, content.shared.tiles
        self.rolled = {kind for spawn in content.spawns for kind in spawn.kinds}
        self.walkers, self.hangers = self._monsters("floors"), self._monsters("ceilings")
        self.solid = self.tiles.table("solid")
        self.deadly = [
            tile.id
            for tile in self.tiles.by_id.values()
            if {"deadly", "spiked"} & set(tile.flags) and not {"solid", "liquid"} & set(tile.flags)
        ]
        self.usual_risk = CERTAIN // (9 if self.walkers or self.hangers else 40)
        self._steps = 0

    def _monsters(self, among: str) -> list[str]:
        """The common ones that the level's rolls put on such spots. One with no behaviour harms nobody."""
        return sorted(
            {
                name
                for spawn in self.content.spawns
                if self.content.spots[spawn.roll.spot].among == among and spawn.roll.at_most is None
                for name in spawn.kinds
                if name in self.kinds and self.kinds[name].category == "monster"
                if self.kinds[name].size == (1, 1) and (self.kinds[name].behaviour or name) in CAVES.kinds
            }
        )

    def prove(self, level: Level) -> Proof:
        return prove_cave(level)

    def risks(self, level: Level, proof: Proof) -> Risks:
        self._steps = len(proof.inputs)
        return risks_of(level, proof)

    def is_fair(self, level: Level) -> bool:
        return prove_level(CaveGame(level), LIVE_STEPS + LIVE_STEPS_EACH * self._steps).status == "finishable"

    def without(self, level: Level, place: Place) -> Level | None:
        x, y, cause = place
        if cause in (*MISHAPS, MISSED):
            beside = sorted(cells_near(level, [(x, y)], 1))
            cells = {cell: 0 for cell in beside if _tile(level, cell) in self.deadly}
            return self._retiled(level, cells) if cells else None
        near = [it for it in level.entities if abs(it.x - x) + abs(it.y - y) <= RANGE and self._may_go(it)]
        kind = SOURCES.get(cause, cause)
        is_known = kind in self.kinds and self.kinds[kind].category in ("monster", "trap")
        suspects = [it for it in near if it.kind == kind or not is_known]
        if not suspects:
            return None
        culprit = min(suspects, key=lambda it: abs(it.x - x) + 2 * abs(it.y - y))
        if culprit.category == "monster":
            return self.finish(
                level.__replace__(entities=tuple(it for it in level.entities if it is not culprit))
            )
        # Plain ground in its place leaves the route as it was.
        ground, under = self.content.plain.roll(Rng(0)) or 0, (culprit.x, culprit.y + 1)
        lower = TRAP_TILES.get(self.tiles.by_id[_tile(level, under)].name)
        halves = [(culprit.x, culprit.y), *[under] * bool(lower and lower.is_lower_half)]
        return self._retiled(level, dict.fromkeys(halves, ground))

    def _may_go(self, entity: Entity) -> bool:
        if entity.category == "trap":
            acts_as = self.kinds[entity.kind].behaviour or entity.kind
            return any(trap.kind == acts_as and trap.has_works for trap in TRAP_TILES.values())
        is_common = entity.kind in self.rolled or self.kinds[entity.kind].size == (1, 1)
        return entity.category == "monster" and is_common and entity.properties.keys().isdisjoint(BURDENS)

    def with_more(self, level: Level, proof: Proof, count: int, rng: Rng) -> Level | None:
        floors, ceilings = self._spots(level, proof)
        posts = [(cell, self.walkers) for cell in floors if self.walkers]
        posts += [(cell, self.hangers) for cell in ceilings if self.hangers and rng.one_in(2)]
        deadly = [
            tile for tile in self.deadly if tile in level.cells or self.tiles.by_id[tile].name in self.rolled
        ]
        if not (deadly or self.walkers or self.hangers):
            # With nothing else to hand: a pack's own, which come last, before the built-in.
            deadly = self.deadly[-1:]
        pits = self._clear_of_route(level, proof, floors, deadly) if deadly else []
        rng.shuffle(posts)
        # Those that he passes right through are taken first, from the end, since fewer of them will do.
        route = set(proof.route)
        posts.sort(key=lambda post: post[0] in route or (post[1] is self.hangers and rng.one_in(2)))
        rng.shuffle(pits)
        monsters: dict[Point, Entity] = {}
        cells: dict[Point, int] = {}
        for _ in range(count):
            if pits and (not posts or rng.one_in(TILE_ONE_IN)):
                cells[pits.pop()] = rng.pick(deadly)
            elif posts:
                cell, kinds = posts.pop()
                monsters[cell] = self.kinds[rng.pick(kinds)].at(*cell)
        if not (monsters or cells):
            return None
        level = level.__replace__(entities=(*level.entities, *monsters.values()))
        return self._retiled(level, {cell: tile for cell, tile in cells.items() if cell not in monsters})

    def _spots(self, level: Level, proof: Proof) -> tuple[list[Point], list[Point]]:
        """The free cells of air on the floors under the route, and on the ceilings over it."""
        barred = cells_near(level, [level.entrance], START_CLEARING)
        barred |= cells_near(level, proof.route[-1:], EXIT_CLEARING)
        barred |= {(it.x, it.y) for it in level.entities}
        shops = [room for room in level.rooms if room.role == "shop"]
        found: tuple[list[Point], list[Point]] = [], []
        beside = dict.fromkeys((x + side, y) for x, y in proof.route for side in (0, -1, 1))
        for spots, way in zip(found, (1, -1), strict=True):
            ends = dict.fromkeys(self._end_of_air(level, cell, way) for cell in beside)
            spots += [
                end
                for end in ends
                if end and end not in barred and not any(it.contains(*end) for it in shops)
            ]
        return found

    def _end_of_air(self, level: Level, cell: Point, way: int) -> Point | None:
        x, y = cell
        for row in range(y, y + way * REACH, way):
            if not (0 < x < level.width - 1 and 0 < row < level.height - 1) or _tile(level, (x, row)):
                break
            if self.solid[_tile(level, (x, row + way))]:
                return x, row
        return None

    def _clear_of_route(
        self, level: Level, proof: Proof, floors: list[Point], deadly: list[int]
    ) -> list[Point]:
        """The floors on which these tiles would spare a player who makes no slip."""
        is_walkable = all("deadly" not in self.tiles.by_id[tile].flags for tile in deadly)
        terrain, body = starting_state(level)
        touched = set()
        for buttons in proof.inputs:
            was_falling = body.mode == AIRBORNE and body.vy > 0
            body.step(terrain, int(buttons))
            if was_falling or not is_walkable:
                for x in range((body.x - body.to_left) // TILE, (body.x + body.to_right) // TILE + 1):
                    touched |= {(x, body.y // TILE), (x, (body.y + body.to_bottom) // TILE)}
        return [cell for cell in floors if cell not in touched]

    def _retiled(self, level: Level, tiles: dict[Point, int]) -> Level:
        """A trap's entity comes and goes with its tile."""
        cells = bytearray(level.cells)
        entities = [it for it in level.entities if it.category != "trap" or (it.x, it.y) not in tiles]
        for (x, y), tile in tiles.items():
            cells[y * level.width + x] = tile
            if trap := TRAP_TILES.get(self.tiles.by_id[tile].name):
                entities.append(self.kinds[trap.kind].at(x, y))
        return self.finish(level.__replace__(cells=bytes(cells), entities=tuple(entities)))


def _tile(level: Level, cell: Point) -> int:
    return level.cells[min(cell[1], level.height - 1) * level.width + cell[0]]
