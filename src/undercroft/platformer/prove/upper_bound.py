"""An upper bound on the player: a model that can do all that he can, so if it is stuck, so is he.

The model works pixel by pixel, and forgets whatever would hold the real player back:

- His moves are those of `cave_hero_moves` or `hero_moves`.
- He may take hold of any ledge, ladder, sticky cell or water that he passes and that the real one could.
- Whatever he could move or break (`shifts`) never blocks him, and bears him everywhere that it could ever be.
  The one exception, a block that jams in a tunnel, is in `jams`.

Lava, the open bottom, spikes and long falls still stop him. A set of x positions is the bits of an integer.
Where the model runs out of its allowance, it rules nothing out.
"""

from collections import defaultdict
from typing import Final

from undercroft.model.parts import TILE, PixelBox, Point
from undercroft.platformer.body import Body
from undercroft.platformer.flags import SPRINGY
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import AIRBORNE, FLIPPING, GONE
from undercroft.platformer.prove.allowance import Allowance, AllowanceSpentError
from undercroft.platformer.prove.carry import is_carried_off_walls
from undercroft.platformer.prove.cave_hero_moves import cave_hero_moves
from undercroft.platformer.prove.contact_masks import CaveHeroMasks, ContactMasks, HeroMasks
from undercroft.platformer.prove.hero_moves import hero_moves
from undercroft.platformer.prove.jams import jam_blocks
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.phases import Moves, Start
from undercroft.platformer.prove.pixel_rows import Frame
from undercroft.platformer.prove.reach import Reach
from undercroft.platformer.prove.shifts import MOST_BLOCKS, Shifts
from undercroft.platformer.terrain import Terrain

#: Of the allowance: what the masks of a row of cells cost.
MASKS_WORK: Final = 60
#: In cells: more than the cave game's own hero rises from a spring; and a margin above any hero's highest.
CAVE_HERO_SKY, SPARE_SKY = 9, 4


def is_shut_in(terrain: Terrain, body: Body) -> bool:
    """Whether it is certain that he cannot win unhurt from this state of play.

    It is most exact when he is at rest. For many questions about one level, `UpperBound` is cheaper.
    """
    try:
        return not _best_run(terrain, body, thorough=False).reach.gets_out
    except AllowanceSpentError:
        return False


class UpperBound:
    """All that he could ever do unhurt from a start, worked out on creation. He does not stop at the goal."""

    def __init__(self, terrain: Terrain, start: Body) -> None:
        self._width, self._height = terrain.width, terrain.height
        #: By y, the rests from which the model wins, and those from which it does not.
        self._escapes: defaultdict[int, int] = defaultdict(int)
        self._trapped: defaultdict[int, int] = defaultdict(int)
        self._allowance = Allowance(terrain.width)
        self._run: _Run | None
        try:
            self._run = _best_run(terrain, start, thorough=True)
        except AllowanceSpentError:
            self._run = None
        self._positions = {} if self._run is None else self._run.positions()
        #: False only if it is certain that he cannot win.
        self.may_finish = self._run is None or self._run.reach.gets_out
        #: 1 for each cell that any of his box might overlap, row after row. The rest are out of his reach.
        self.touchable = b"\1" * len(terrain.cells) if self._run is None else self._touchable(self._run)

    def touches(self, cell: Point) -> bool:
        """False only if it is certain that none of his box is ever in this cell."""
        x, y = cell
        return not (0 <= x < self._width and 0 <= y < self._height) or bool(
            self.touchable[y * self._width + x]
        )

    def touches_box(self, box: PixelBox) -> bool:
        """The same of a box of pixels."""
        if (run := self._run) is None:
            return True
        (left, top, right, bottom), body, xs = box, run.body, 0
        for y in range(top - body.to_bottom, bottom + body.to_top) if top < bottom else ():
            xs |= self._positions.get(y, 0)
        across = (1 << max(0, right)) - (1 << max(0, left))
        return bool(run.masks.frame.spread(xs, body.to_left, body.to_right) & across)

    def may_be_at(self, x: int, y: int) -> bool:
        """False only if it is certain that no step ends with him unhurt and his centre at this pixel."""
        return self._run is None or bool(self._positions.get(y, 0) >> x & 1)

    def may_rest_at(self, x: int, y: int) -> bool:
        """False only if it is certain that he never stands, hangs, climbs or swims with his centre here."""
        run = self._run
        return run is None or bool(run.reach.rests.get(y + run.masks.frame.top, 0) >> x & 1)

    def is_shut_in_at(self, x: int, y: int) -> bool:
        """Whether it is certain that he cannot win once he has come to rest with his centre at this pixel.

        He stands, hangs, climbs, or swims with nothing carrying him up.
        That holds whatever he did on the way there. Answers are kept, and make later ones cheaper.
        """
        if (run := self._run) is None or not self.may_rest_at(x, y):
            return False
        y += run.masks.frame.top
        if not (self._escapes[y] | self._trapped[y]) >> x & 1:
            try:
                self._settle(run, y, 1 << x)
            except AllowanceSpentError:
                return False
        return bool(self._trapped[y] >> x & 1)

    def dead_ends(self) -> bytes:
        """1 for each cell with a rest that he might come to, and from which it is certain that he cannot win.

        The cell is that of his legs. Other rests in it may have a way out: `is_shut_in_at` tells them apart.
        """
        if (run := self._run) is None:
            return bytes(self._width * self._height)
        try:
            # The last found are the likeliest to be near the goal, and then the others need only get to them.
            for y, xs in reversed(run.reach.found):
                while unsettled := xs & ~self._escapes[y] & ~self._trapped[y]:
                    self._settle(run, y, unsettled & -unsettled)
        except AllowanceSpentError:
            pass
        rows: defaultdict[int, int] = defaultdict(int)
        for y, xs in self._trapped.items():
            rows[(y - run.masks.frame.top + run.body.to_legs) // TILE] |= xs
        return self._cells(rows)

    def _settle(self, run: "_Run", y: int, xs: int) -> None:
        if self.may_finish:
            reach = Reach(run.masks, run.packed, run.moves, self._allowance, escapes=self._escapes)
            reach.rest(y, xs)
            joined = reach.found[:]
            reach.run()
        else:
            reach, joined = run.reach, []
        known = self._escapes if reach.gets_out else self._trapped
        for at, more in joined if reach.gets_out else reach.found:
            known[at] |= more

    def _touchable(self, run: "_Run") -> bytes:
        frame, body = run.masks.frame, run.body
        rows: defaultdict[int, int] = defaultdict(int)
        for y, xs in self._positions.items():
            for row in range((y - body.to_top) // TILE, (y + body.to_bottom) // TILE + 1):
                rows[row] |= xs
        return self._cells({row: frame.spread(xs, body.to_left, body.to_right) for row, xs in rows.items()})

    def _cells(self, rows: dict[int, int]) -> bytes:
        """From the x positions in each row of cells."""
        packed = b"".join(
            [rows.get(row, 0).to_bytes(2 * self._width, "little") for row in range(self._height)]
        )
        return bytes(map(bool, memoryview(packed).cast("H")))


class _Run:
    """The model, started again with more ground loose until he gets to nothing more that he could move."""

    def __init__(
        self, terrain: Terrain, body: Body, moves: Moves, allowance: Allowance, thorough: bool
    ) -> None:
        self.body, self.moves = body, moves
        frame = Frame(terrain.width, terrain.height, _sky(terrain, body), terrain.wrap)
        shifts = Shifts(terrain, body)
        while True:
            allowance.spend(frame.height // TILE * MASKS_WORK)
            ground = shifts.firm[:], shifts.shifting(allowance)
            self.masks: ContactMasks = (
                HeroMasks(terrain, frame, body, *ground)
                if isinstance(body, HeroBody)
                else CaveHeroMasks(terrain, frame, body, *ground)
            )
            self.packed = self.masks.packed(moves.masks)
            self.reach = Reach(self.masks, self.packed, moves, allowance, thorough)
            self._start(terrain, body.y + frame.top, 1 << body.x)
            self.reach.run()
            if self.reach.gets_out and not thorough:
                return
            if not shifts.disturb(self.rests(), frame):
                return
            del self.reach

    def rests(self) -> dict[int, int]:
        """By the level's own y."""
        return {y - self.masks.frame.top: xs for y, xs in self.reach.rests.items()}

    def positions(self) -> dict[int, int]:
        """Everywhere that he can be, by the level's own y."""
        positions = defaultdict(int, {self.body.y: 1 << self.body.x})
        for y, xs in self.reach.positions():
            positions[y - self.masks.frame.top] |= xs
        return positions

    def _start(self, terrain: Terrain, y: int, xs: int) -> None:
        body, masks, reach, moves = self.body, self.masks, self.reach, self.moves
        if not 0 <= y < masks.frame.height:
            raise AllowanceSpentError
        if not xs & masks.fits[y] and (terrain.shapes or not xs & masks.clear[y]) and masks.lag:
            # Set down inside something, a `Hero` may still work his way out of it.
            raise AllowanceSpentError
        # Nothing harms him before his first step, so he may yet leap from where he could not stay.
        underfoot = terrain.floor(body.x - body.to_left, body.x + body.to_right, body.y + body.to_bottom + 1)
        if underfoot or xs & (masks.footing[y] | masks.holds[y]) or (masks.lag and not xs & masks.safe[y]):
            reach.rest(y, xs & masks.fits[y])
        flying = body.mode == AIRBORNE and (body.vy < 0 or not body.swimming)
        reach.launch(moves.certain if flying or body.mode == FLIPPING else moves.starts[Start.MID_AIR], y, xs)


def _best_run(terrain: Terrain, body: Body, thorough: bool) -> _Run:
    """The cheapest model that shuts him in, or else the strictest that the allowance has room for."""
    if len(terrain.boxes) > MOST_BLOCKS or body.gear or body.stun or body.mode == GONE or body.x < 0:
        raise AllowanceSpentError
    allowance = Allowance(terrain.width)
    if not isinstance(body, HeroBody):
        return _past_jams(terrain, body, cave_hero_moves(), allowance, thorough)
    physics, springs = body.physics, _may_be_thrown(terrain, body)
    deepest = (terrain.height + _sky(terrain, body) + SPARE_SKY) * TILE
    run = _past_jams(terrain, body, hero_moves(physics, springs, False, deepest), allowance, thorough)
    if not is_carried_off_walls(physics) or not (run.reach.gets_out or thorough):
        return run
    try:
        return _past_jams(terrain, body, hero_moves(physics, springs, True, deepest), allowance, thorough)
    except AllowanceSpentError:
        return run


def _past_jams(terrain: Terrain, body: Body, moves: Moves, allowance: Allowance, thorough: bool) -> _Run:
    """The model, held back by blocks that jam unless he could get behind them."""
    jams = jam_blocks(terrain, (body.x // TILE, body.y // TILE))
    run = _Run(jams.terrain, body, moves, allowance, thorough)
    rests = run.rests()
    behind = any(
        rests.get(pixel - body.to_legs, 0) >> column * TILE & (1 << TILE) - 1
        for column, row in jams.back_doors
        if column >= 0
        for pixel in range(row * TILE, (row + 1) * TILE)
    )
    if behind and (thorough or not run.reach.gets_out):
        del run
        return _Run(terrain, body, moves, allowance, thorough)
    return run


def _may_be_thrown(terrain: Terrain, body: HeroBody) -> bool:
    """Whether he can be in the part of his arc that comes before a jump: from a spring, or from a blow."""
    return body.phase < body.physics.jump or 1 in cells_with(terrain, SPRINGY)


def _sky(terrain: Terrain, body: Body) -> int:
    """How many rows of cells above the level he could get into, and a few more."""
    if not terrain.open_top:
        return 0
    if not isinstance(body, HeroBody):
        return CAVE_HERO_SKY
    physics = body.physics
    first = physics.spring if _may_be_thrown(terrain, body) else physics.jump
    rise = physics.rise_from(first) + physics.air_jumps * physics.rise_from(physics.jump)
    return (rise + 2 * physics.height) // TILE + SPARE_SKY
