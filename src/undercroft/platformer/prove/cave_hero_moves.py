"""The cave game's own hero, as the upper bound sees him.

Sideways he has no inertia: he moves up to 6 pixels either way on every step. His jumps are the real body's
own, recorded step by step. Any other rise or fall allows every distance that the real player could move on
that step of it, and he leaves water at top speed.
"""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from undercroft.model.parts import TILE
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP
from undercroft.platformer.flags import SOLID
from undercroft.platformer.motion import FALL_SPEED, RUN_SPEED, SAFE_FALL, SPIKE_FALL, SPRING_RISE, UNIT
from undercroft.platformer.prove.phases import Link, Moves, Phase, Start, Where
from undercroft.platformer.terrain import Terrain, flag_table

TOP_SPEED: Final = FALL_SPEED // UNIT
STRIDE: Final = RUN_SPEED // UNIT
#: The most that he rises on each step from the speed of a jump, and from top speed.
JUMP_RISES: Final = (4, 4, 4, 4, 3, 3, 2, 2, 1)
SURGE_RISES: Final = tuple(range(TOP_SPEED, 0, -1))
#: Held for longer than this, a jump is no different.
LONGEST_HOLD: Final = 11

#: A step along a track, and the track.
Moment = tuple[int, str]


class _Step(NamedTuple):
    """How far he moves down, at least and at most, and what can come next."""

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


def _jumps() -> dict[Moment, _Step]:
    """A tree: jumps share a track, named for its moves so far, for as long as they are alike."""
    steps: dict[Moment, _Step] = {}
    for hold in range(1, LONGEST_HOLD + 1):
        moves = list(_real_jump(hold))
        moments = [(step, f"jump{moves[1 : step + 1] or ''}") for step in range(len(moves))]
        moments.append((moves[-1][1] + 1, "fall"))
        for (down, fallen), moment, then in zip(moves, moments, moments[1:], strict=False):
            others = steps[moment].then if moment in steps else ()
            steps[moment] = _Step(down, down, tuple(sorted({*others, then})), fallen)
    return steps


def _steps() -> dict[Moment, _Step]:
    steps = _jumps() | {(0, "spring"): _Step(-SPRING_RISE, 0, ((0, "surge"),))}
    # Out of water, sticky cells and moving things he may have any speed, so these tracks may also go down.
    for track, rises in (("surge", SURGE_RISES), ("scramble", JUMP_RISES)):
        for step, rise in enumerate(rises):
            then = (step + 1, track) if step + 1 < len(rises) else (1, "plunge")
            steps[step, track] = _Step(-rise, TOP_SPEED, (then,))
    # A fall starts from rest; a rebound, from a ceiling; a plunge, at any speed.
    for track, head_start in (("fall", 0), ("rebound", 2), ("plunge", TOP_SPEED)):
        for step in range(1, SAFE_FALL + 2):
            then = (min(step + 1, SAFE_FALL + 1), track)
            least, most = min(step - 1, TOP_SPEED), min(step + head_start, TOP_SPEED)
            steps[step, track] = _Step(least, most, (then,), step)
    return steps


def _phase(moment: Moment, step: _Step) -> Phase:
    spiked = step.fallen > SPIKE_FALL
    flying = Where.FLYING_UNSPIKED if spiked else Where.FLYING
    passed = min(step.least, 0), max(step.most, 0)
    links = [Link(then, flying, step.least, step.most) for then in step.then]
    links.append(Link(None, Where.CAUGHT, *passed))
    if step.fallen <= SAFE_FALL:
        links.append(Link(None, Where.LANDING_UNSPIKED if spiked else Where.LANDING, *passed))
    if moment[1].startswith("jump") and not step.fallen:
        links.append(Link((1, "rebound"), Where.UNDER_CEILING, *passed))
    return Phase(-STRIDE, STRIDE, links)


@cache
def cave_hero_moves() -> Moves:
    steps = _steps()
    starts = {
        Start.MID_AIR: [(1, "fall")],
        Start.REST: [(0, "jump"), (1, "fall")],
        Start.SPRING: [(0, "spring")],
        Start.WATER: [(0, "surge")],
        Start.LOOSE: [(0, "scramble")],
    }
    return Moves(starts, lambda moment: _phase(moment, steps[moment]))
