"""An upper bound on the player: a model that can do all that he can, so if it is stuck, so is he.

The model works pixel by pixel, and forgets whatever would hold the real player back:

- Sideways he has no inertia: he moves up to 6 pixels either way on every step.
- Vertically he is in a `Phase`. His jumps are the real body's own, recorded step by step. Any other rise or
  fall allows every distance that the real player could move on that step of it.
- He may take hold of any ledge, ladder, sticky cell or water he passes, and leaves water at top speed.
- Whatever he could move or break (`shifts`) never blocks him, and bears him everywhere that it could ever be.
  The one exception, a block that jams in a tunnel, is in `jams`.

Lava, the open bottom, spikes and long falls still stop him. A set of x positions is the bits of an integer.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Final, NamedTuple

from undercroft.model.parts import TILE
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP
from undercroft.platformer.flags import SOLID
from undercroft.platformer.motion import FALL_SPEED, SAFE_FALL, SPIKE_FALL, SPRING_RISE, UNIT
from undercroft.platformer.prove.allowance import Allowance, AllowanceSpentError
from undercroft.platformer.prove.contact_masks import ContactMasks
from undercroft.platformer.prove.jams import jam_blocks
from undercroft.platformer.prove.shifts import MOST_BLOCKS, Shifts
from undercroft.platformer.terrain import Terrain, flag_table

TOP_SPEED: Final = FALL_SPEED // UNIT
#: The most that he rises on each step from the speed of a jump, and from top speed.
JUMP_RISES: Final = (4, 4, 4, 4, 3, 3, 2, 2, 1)
SURGE_RISES: Final = tuple(range(TOP_SPEED, 0, -1))
#: Held for longer than this, a jump is no different.
LONGEST_HOLD: Final = 11
#: Of the allowance: what a rest costs, and what the holds of a row of cells do.
REST_WORK, HOLDS_WORK = 4, 40

#: A track, and a step along it. Earlier steps sort first, so that sets merge before they travel far.
Moment = tuple[int, str]


class Phase(NamedTuple):
    """What may happen in one step: how far he moves down, at least and at most, and what can come next."""

    least: int
    most: int
    then: tuple[Moment, ...]
    #: How long he has been falling, at least.
    fallen: int = 0


def _real_jump(hold: int) -> Iterator[tuple[int, int]]:
    """Each step's move down and length of fall, until he is a tile below the floor that he left."""
    terrain = Terrain(1, 8, bytes([0, 0, 0, 1, 0, 0, 0, 0]), flag_table([0, SOLID] + [0] * 254))
    body = Body(TILE // 2, 3 * TILE - 8)
    while body.y < 4 * TILE - 8:
        before = body.y
        body.step(terrain, JUMP if hold > 0 else 0)
        terrain.put(0, 3, 0)
        hold -= 1
        yield body.y - before, body.fall_steps


def _jumps() -> dict[Moment, Phase]:
    """A tree: jumps share a track, named for its moves so far, for as long as they are alike."""
    phases: dict[Moment, Phase] = {}
    for hold in range(1, LONGEST_HOLD + 1):
        moves = list(_real_jump(hold))
        moments = [(step, f"jump{moves[1 : step + 1] or ''}") for step in range(len(moves))]
        moments.append((moves[-1][1] + 1, "fall"))
        for (down, fallen), moment, then in zip(moves, moments, moments[1:], strict=False):
            others = phases[moment].then if moment in phases else ()
            phases[moment] = Phase(down, down, tuple(sorted({*others, then})), fallen)
    return phases


def _phases() -> dict[Moment, Phase]:
    phases = _jumps() | {(0, "spring"): Phase(-SPRING_RISE, 0, ((0, "surge"),))}
    # Out of water, sticky cells and moving things he may have any speed, so these tracks may also go down.
    for track, rises in (("surge", SURGE_RISES), ("scramble", JUMP_RISES)):
        for step, rise in enumerate(rises):
            then = (step + 1, track) if step + 1 < len(rises) else (1, "plunge")
            phases[step, track] = Phase(-rise, TOP_SPEED, (then,))
    # A fall starts from rest; a rebound, from a ceiling; a plunge, at any speed.
    for track, head_start in (("fall", 0), ("rebound", 2), ("plunge", TOP_SPEED)):
        for step in range(1, SAFE_FALL + 2):
            then = (min(step + 1, SAFE_FALL + 1), track)
            least, most = min(step - 1, TOP_SPEED), min(step + head_start, TOP_SPEED)
            phases[step, track] = Phase(least, most, (then,), step)
    return phases


PHASES: Final = _phases()


def _sideways(xs: int) -> int:
    """Everything within 6 pixels. No wall is thin enough to be passed in one go."""
    xs |= xs << 1 | xs >> 1
    xs |= xs << 2 | xs >> 2
    return xs | xs << 3 | xs >> 3


def _fill(xs: int, within: int) -> int:
    """These positions, and all of each unbroken run of `within` that has one of them."""
    rightward = leftward = within
    shift = 1
    while (grown := xs | rightward & xs << shift | leftward & xs >> shift) != xs:
        xs = grown
        rightward &= rightward << shift
        leftward &= leftward >> shift
        shift *= 2
    return xs


class UpperBound:
    """Everywhere that he can get to from a point, worked out on creation, or until he finds an exit."""

    def __init__(self, holds: ContactMasks, x: int, y: int, allowance: Allowance) -> None:
        self.gets_out = False
        #: By y: the x positions at which he can be at rest, or in a sticky cell or water.
        self.rests: defaultdict[int, int] = defaultdict(int)
        self._holds, self._allowance = holds, allowance
        self._known: dict[tuple[Moment, int], int] = {}
        self._waiting: dict[tuple[Moment, int], int] = {}
        self._order: list[tuple[Moment, int]] = []
        start = 1 << x & holds.fits[y]
        # From an entrance in mid-air he can only fall.
        self._rest(y, start & (holds.floor[y] | holds.catch[y]))
        self._add((1, "fall"), y, start)
        while self._order and not self.gets_out:
            moment, y = key = heappop(self._order)
            self._take_step(moment, y, self._waiting.pop(key))
        self._known.clear()
        self._waiting.clear()

    def _add(self, moment: Moment, y: int, xs: int) -> None:
        if not xs:
            return
        key = moment, y
        known = self._known.get(key, 0)
        if xs := xs & ~known:
            self._known[key] = known | xs
            if key not in self._waiting:
                heappush(self._order, key)
                if len(self._known) + len(self._waiting) > self._allowance.most_rows:
                    raise AllowanceSpentError
            self._waiting[key] = self._waiting.get(key, 0) | xs

    def _rest(self, y: int, xs: int) -> None:
        """He is here, and so also all along this floor and all through this water."""
        holds, places = self._holds, [(y, xs)]
        while places:
            y, xs = places.pop()
            if not (xs := xs & ~self.rests[y]):
                continue
            stride, water = holds.stride[y], holds.water[y]
            self._allowance.spend(REST_WORK)
            while more := _sideways(xs) & stride & ~xs or (xs << 1 | xs >> 1) & water & ~xs:
                self._allowance.spend(REST_WORK)
                xs = _fill(xs | more, stride | water)
            self.rests[y] |= xs
            self.gets_out |= bool(xs & holds.exit[y])
            if swimming := xs & water:
                places += [(near, swimming & holds.water[near]) for near in (y - 1, y + 1)]
            self._add((0, "spring"), y, xs & holds.spring[y])
            xs &= ~holds.deep[y]
            self._add((0, "jump"), y, xs)
            self._add((1, "fall"), y, xs)
            self._add((0, "scramble"), y, xs & holds.loose[y])
            self._add((0, "surge"), y, xs & water)

    def _take_step(self, moment: Moment, start: int, xs: int) -> None:
        holds, phase = self._holds, PHASES[moment]
        xs = _sideways(xs) & holds.fits[start]
        jumping = moment[1].startswith("jump")
        downward = range(start, start + max(0, phase.most) + 1)
        upward = range(start - 1, start + phase.least - 1, -1)
        self._allowance.spend(2 + len(downward) + len(upward))
        for rows in (downward, upward):
            passing = xs
            for y in rows:
                passing &= holds.fits[y]
                if not passing:
                    break
                alive = passing & ~holds.lava[y] if holds.lava[y] else passing
                unhurt = alive & ~holds.spikes[y] if phase.fallen > SPIKE_FALL else alive
                landed = unhurt & holds.floor[y] if phase.fallen <= SAFE_FALL else 0
                if (caught := landed | alive & holds.catch[y]) and caught & ~self.rests[y]:
                    self._rest(y, caught)
                # A rest in water already allows any speed.
                flying = unhurt & ~holds.water[y] if holds.water[y] else unhurt
                if phase.least <= y - start <= phase.most:
                    for then in phase.then:
                        self._add(then, y, flying)
                if jumping and not phase.fallen:
                    self._add((1, "rebound"), y, flying & ~holds.fits[y - 1])


def is_shut_in(terrain: Terrain, x: int, y: int) -> bool:
    """Whether it is certain that nobody gets from this point to an exit."""
    try:
        return not reachable_bound(terrain, x, y).gets_out
    except AllowanceSpentError:
        return False


def reachable_bound(terrain: Terrain, x: int, y: int) -> UpperBound:
    """The bound, held back by blocks that jam unless he could get behind them."""
    if len(terrain.boxes) > MOST_BLOCKS:
        raise AllowanceSpentError
    allowance = Allowance(terrain.width)
    jams = jam_blocks(terrain, (x // TILE, y // TILE))
    player = _disturbing(jams.terrain, x, y, allowance)
    behind = any(
        player.rests.get(pixel, 0) >> column * TILE & (1 << TILE) - 1
        for column, row in jams.back_doors
        if column >= 0
        for pixel in range(row * TILE, (row + 1) * TILE)
    )
    return _disturbing(terrain, x, y, allowance) if behind and not player.gets_out else player


def _disturbing(terrain: Terrain, x: int, y: int, allowance: Allowance) -> UpperBound:
    """Start again with more of the ground loose, until he gets to nothing more that he could move."""
    shifts = Shifts(terrain, (x, y))
    while True:
        allowance.spend(terrain.height * HOLDS_WORK)
        player = UpperBound(ContactMasks(terrain, shifts.firm, shifts.shifting(allowance)), x, y, allowance)
        if player.gets_out or not shifts.disturb(player.rests):
            return player
        del player
