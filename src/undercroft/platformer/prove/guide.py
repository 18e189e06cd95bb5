"""What a search expects of a body, in cells. It need not be right: the real body makes every move.

A `Hero`'s figures come from his physics. The cave game's own hero has his as constants, because they
decide what a seed gives.
"""

from functools import lru_cache
from typing import Final, NamedTuple

from undercroft.model.parts import TILE
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import UNIT
from undercroft.platformer.physics import Physics
from undercroft.platformer.prove.moves import (
    DASH_OFF,
    DROP,
    FAR,
    HOP,
    LEAP,
    RISE,
    SAFE_DROP,
    VAULT,
    WIDEST_GAP,
)

#: A row of landings is a set of bits in one machine word.
WIDEST_SPAN: Final = 30
#: The rows of a fall for which the span is worked out.
DEEPEST: Final = 24


class Guide(NamedTuple):
    #: How many rows he gets above a floor or ledge, a rung or water, and a spring.
    jump_lift: int
    rung_lift: int
    spring_lift: int
    #: How many columns a jump carries him, for each row from `spring_lift` above him down. The last repeats.
    spans: tuple[int, ...]
    #: How many columns he drifts in each row of a fall.
    drift: int
    safe_drop: int
    #: If a style fails, the next one to try: for a spot that is near and not lower, far, or near and lower.
    to_climb: tuple[int, ...]
    to_cross: tuple[int, ...]
    to_descend: tuple[int, ...]
    #: The buttons to improvise with.
    presses: tuple[int, ...]
    #: The cells that his box needs.
    columns: int = 1
    rows: int = 1
    #: Whether a move may end on a ledge, or beside any wall.
    hangs: bool = True
    wall_jump: bool = False
    climbs: bool = True
    swims: bool = True


_STEERING: Final = tuple(way | jump for way in (0, LEFT, RIGHT) for jump in (0, JUMP))

CAVE_GUIDE: Final = Guide(
    jump_lift=1,
    rung_lift=2,
    spring_lift=4,
    spans=tuple(max(5, WIDEST_GAP + min(depth, (depth + 1) >> 1)) for depth in range(-4, 4)),
    drift=1,
    safe_drop=SAFE_DROP,
    to_climb=(HOP, RISE, LEAP),
    to_cross=(LEAP, VAULT, DROP),
    to_descend=(DROP, HOP, VAULT),
    presses=(
        *(held | RUN for held in _STEERING),
        LEFT,
        RIGHT,
        UP,
        DOWN,
        DOWN | LEFT,
        DOWN | RIGHT,
        DOWN | JUMP,
    ),
)


def guide_for(body: Body) -> Guide:
    return _hero_guide(body.physics) if isinstance(body, HeroBody) else CAVE_GUIDE


@lru_cache(maxsize=64)
def _hero_guide(physics: Physics) -> Guide:
    jump = physics.rise_from(physics.jump)
    extra = physics.air_jumps * jump + physics.ledge_grab * physics.height
    # Rounded up, since the top of his box can touch a goal in a cell that his feet never reach.
    lift, spring_lift = (
        (rise + extra + TILE - 1) // TILE for rise in (jump, physics.rise_from(physics.spring))
    )
    spans = [_span(physics, jump + extra + depth * TILE) for depth in range(-spring_lift - 1, DEEPEST)]
    dashes = (DASH_OFF,) if physics.dash else ()
    breaks_falls = physics.air_jumps or physics.dash or physics.wall_jump
    return Guide(
        jump_lift=min(lift, 250),
        rung_lift=min(lift + 1, 250),
        spring_lift=min(spring_lift + 1, 250),
        spans=tuple(spans),
        drift=_span(physics, TILE),
        safe_drop=FAR if breaks_falls else min(FAR, (physics.safe_fall + TILE // 2) // TILE),
        to_climb=(HOP, RISE, VAULT, LEAP),
        to_cross=(HOP, VAULT, LEAP, *dashes, DROP),
        to_descend=(DROP, HOP, VAULT, *dashes),
        presses=(*_STEERING, UP, DOWN, *((DASH | LEFT, DASH | RIGHT) if physics.dash else ())),
        columns=-(-physics.width // TILE),
        rows=-(-physics.height // TILE),
        hangs=False,
        wall_jump=physics.wall_jump,
        climbs=physics.climbs,
        swims=physics.swims,
    )


def _span(physics: Physics, fall: int) -> int:
    """The columns that he can cross with this many pixels to fall, shared among his jumps and his dash."""
    parts = 1 + physics.air_jumps + (physics.dash > 0)
    phase, left = physics.apex, fall // parts
    while left >= 0 and phase < len(physics.arc):
        left -= physics.arc[phase]
        phase += 1
    rising = (1 + physics.air_jumps) * (physics.apex - physics.jump)
    steps = physics.coyote_steps + rising + parts * (phase - physics.apex + max(0, left) // physics.arc[-1])
    return min(WIDEST_SPAN, (steps * physics.air_speed // UNIT + physics.dash + physics.width) // TILE + 2)
