"""How a `Hero` moves: his figures as whole numbers, and the specification that `HeroBody` keeps to.

There are 30 steps in a second and 16 pixels in a tile. He is a box of `width` by `height` pixels, whose
centre (x, y) is `width // 2` from its left and `height // 2` from its top. In each step he moves sideways and
then vertically, a pixel at a time, and a solid stops him. He touches all that his box passes over.

Sideways. His speed is in hundredths of a pixel, and the remainder is carried over. It changes towards the
direction held, or towards 0, by up to `push` on a floor, in water and in the step of a jump from either, and
by up to `air_push` in the air. It is never above `speed` in a step that he starts on a floor and does not
jump in, nor above `air_speed` in any other; as he leaves a floor it is scaled from the one to the other. A
wall sets it to 0.

Vertically. In the air he is at a phase of `arc`. A step moves him down by `arc[phase]` pixels, and on to the
next phase; the last one repeats. Phases before `apex` rise. A jump sets the phase to `jump`, and moves him in
the same step. These set it to `apex`: walking off an edge (he falls in that step), meeting a ceiling, letting
go of Jump with `variable_jump` (but not in the last step of the rise, which leaves time to press it again),
and the end of a dash or a hold. From `apex` on, he lands as soon as any of his width is on a solid, or on a
platform unless Down is held. `fallen` counts the pixels since he last rose, dashed or was held; to land with
more than `safe_fall` does harm.

A new press of Jump is a jump: on a floor, or up to `coyote_steps` steps after the one in which he walked off
it; from a hold; with `wall_jump`, when a solid below the level's top is in the pixel column beside his box,
and then his speed in that step is `air_speed` away from it; or else by one of his `air_jumps`.

A new press of Dash, on a floor or in the air, takes him `dash` pixels at `dash_speed` a step, at one height
and deaf to the buttons, or as far as a wall. He leaves it at `air_speed`. A floor or a hold gives him back
his dash and his air jumps, and a wall jump does not.

The holds:
- A rung, if he `climbs`: a climbable cell in his centre's column, from his top row to the row under his feet.
  Up or Down takes it. He moves up to `CLIMB_SPEED` pixels a step on each axis, passes through platforms, and
  stops where going up would lose it. He jumps off at `air_speed` in the direction held.
- Liquid at his centre, if he `swims`; otherwise it kills. He rises by the arc, and sinks at `SINK_SPEED`. The
  step in which he sinks out of it counts as the first of his fall.
- A sticky cell at his centre. It is like liquid, but he moves at most a pixel a step, and jumps tear it.
- A ledge, with `ledge_grab`: the top corner of a solid, in the pixel column beside him on the side that he
  presses, at any height that his top row has in a step from `apex` on. He hangs with his top row level with
  it. Down drops him, and a jump is as from a rung. Up raises him by his height, `PULL_SPEED` pixels a step,
  and then moves him that many pixels on to it.

The ground. To stand with his feet in a springy cell sets the phase to `spring`, and letting go does not cut
that; to land there does no harm. Slippery floors lessen `push`. He pushes a block that is beside his feet a
pixel a step. Spikes kill him if his feet are in them after he has fallen more than `SPIKE_DROP`. Among shaped
cells, each pixel that he walks may take him up or down by as many as `SLOPE_STEP`.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from undercroft.model.hero import Hero
from undercroft.model.parts import TILE
from undercroft.platformer.motion import UNIT

STEPS_PER_SECOND: Final = 30
#: In pixels a step.
CLIMB_SPEED, SINK_SPEED, PULL_SPEED = 2, 2, 4
#: In pixels. A spring throws him at least this high, and at least as high as he jumps.
SPRING_HEIGHT, SPIKE_DROP, SLOPE_STEP = 80, 12, 4
#: In steps. With fewer, he could not let go of Jump and press it again before he fell.
SHORTEST_JUMP: Final = 4
#: The fewest steps to top speed on a slippery floor.
SLIDING_STEPS: Final = 20
#: The `safe_fall` of one whom no drop harms.
ANY_FALL: Final = 1 << 28


class Physics(NamedTuple):
    """Lengths are in pixels, and sideways speeds in hundredths of a pixel a step."""

    width: int
    height: int
    speed: int
    #: A jump lasts whole steps, so this differs a little from `speed`, to give the distance asked for.
    air_speed: int
    push: int
    air_push: int
    arc: tuple[int, ...]
    #: Phases of the arc.
    spring: int
    jump: int
    apex: int
    variable_jump: bool
    coyote_steps: int
    air_jumps: int
    dash: int
    #: In whole pixels a step.
    dash_speed: int
    wall_jump: bool
    ledge_grab: bool
    climbs: bool
    swims: bool
    safe_fall: int

    def rise_from(self, phase: int) -> int:
        return -sum(self.arc[phase : self.apex])


@lru_cache(maxsize=64)
def physics_of(hero: Hero) -> Physics:
    """The one place where a hero's floats are rounded."""
    speed = round(hero.speed * TILE * UNIT / STEPS_PER_SECOND)
    distance = round(hero.jump_distance * TILE * UNIT)
    steps = max(SHORTEST_JUMP, _nearest(distance, speed))
    air_speed = max(1, _nearest(distance, steps))
    # With no run-up he can turn right round in one step.
    push = 2 * max(speed, air_speed)
    if hero.run_up:
        push = min(push, max(1, round(speed / max(0.5, hero.run_up * STEPS_PER_SECOND))))
    arc, jump = _arc(max(1, round(hero.jump_height * TILE)), steps)
    return Physics(
        width=round(hero.width * TILE),
        height=round(hero.height * TILE),
        speed=speed,
        air_speed=air_speed,
        push=push,
        air_push=max(1, round(push * hero.air_control)) if hero.air_control else 0,
        arc=arc,
        spring=0,
        jump=jump,
        apex=jump + steps // 2,
        variable_jump=hero.variable_jump,
        coyote_steps=round(hero.coyote_time * STEPS_PER_SECOND),
        air_jumps=hero.air_jumps,
        dash=round(hero.dash * TILE),
        dash_speed=max(8, 2 * speed // UNIT),
        wall_jump=hero.wall_jump,
        ledge_grab=hero.ledge_grab,
        climbs=hero.climbs,
        swims=hero.swims,
        safe_fall=ANY_FALL if hero.safe_fall is None else round(hero.safe_fall * TILE),
    )


def _arc(height: int, steps: int) -> tuple[tuple[int, ...], int]:
    """A parabola that is `height` high and `steps` long, and the phase in which it leaves the ground.

    It is continued back to a spring's launch, and on until he falls three times as fast as he took off.
    """
    peak = (steps // 2) * (steps - steps // 2)

    def above_ground(step: int) -> int:
        pixels = _nearest(height * step * (steps - step), peak)
        return max(1, pixels) if 0 < step < steps else pixels

    first = 0
    while height - above_ground(first) < SPRING_HEIGHT:
        first -= 1
    arc = [above_ground(step) - above_ground(step + 1) for step in range(first, 2 * steps)]
    return (*arc, max(1, *arc[-2:])), -first


def _nearest(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)
