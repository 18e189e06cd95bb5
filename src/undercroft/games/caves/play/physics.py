"""How everything but the player moves: sideways first, then vertically, a pixel at a time."""

from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import (
    CREATURE,
    DRIFT,
    GRAVITY,
    LAVA,
    PIXEL,
    ROCK,
    SPIKES,
    SPRING,
    STILL,
    SWIM,
    TUMBLE,
    WATER,
    WEB,
)
from undercroft.platformer.body import scaled
from undercroft.platformer.flags import DEADLY, LIQUID, SOLID, SPIKED, SPRINGY, STICKY
from undercroft.platformer.terrain import Terrain

FALL_SPEED, SINK_SPEED, SPIKE_SPEED = 800, 200, 200
#: The per cent of its speed that a tumbling thing keeps.
WALL_REBOUND, CEILING_REBOUND, FLOOR_GRIP = 50, 80, 30
FARTHEST_NUDGE = 8


def move(me: Thing, terrain: Terrain) -> int:
    """Move a thing by a step, and return the hazard that it has met, if it minds it."""
    me.blocked = me.impact = 0
    if me.role == CREATURE:
        return _move(me, terrain, me.is_limp())
    if me.motion == STILL and not me.minds:
        return 0
    if not _lies_still(me, terrain):
        return _move(me, terrain, False)
    if is_settled(me, terrain):
        return 0
    hazard = _move(me, terrain, False)
    if me.grounded and not hazard:
        me.settled_x, me.settled_y, me.settled_at = me.x, me.y, terrain.revision
    return hazard


def _lies_still(me: Thing, terrain: Terrain) -> bool:
    return me.motion == TUMBLE and me.grounded and not (me.vx or me.vy or terrain.boxes)


def is_settled(me: Thing, terrain: Terrain) -> bool:
    """Whether it is known to go nowhere and meet nothing, until it is moved or the ground changes."""
    if me.motion == STILL:
        return not (terrain.boxes or hazard_at(me, terrain, 0))
    is_as_it_was = me.settled_at == terrain.revision and me.settled_x == me.x and me.settled_y == me.y
    return is_as_it_was and _lies_still(me, terrain)


def _move(me: Thing, terrain: Terrain, limp: bool) -> int:
    falling = me.vy
    if me.motion == DRIFT:
        me.x += _pixels_across(me)
        me.y += _pixels_down(me)
    elif me.minds & WEB and terrain.at(me.x >> 4, me.y >> 4) & STICKY:
        me.vx = me.vy = 0
    elif limp or me.motion == TUMBLE:
        _tumble(me, terrain, GRAVITY if limp else me.gravity)
    elif me.motion != STILL:
        _walk(me, terrain)
    return hazard_at(me, terrain, falling) if me.minds else 0


def hazard_at(me: Thing, terrain: Terrain, falling: int) -> int:
    here = terrain.touching(me.x, me.y, me.x, me.y)
    if here & SOLID:
        return me.minds & ROCK
    if here & LIQUID:
        return me.minds & (LAVA if here & DEADLY else WATER)
    underfoot = terrain.at(me.x >> 4, (me.y + me.half_height - 1) >> 4)
    if underfoot & SPIKED and falling > SPIKE_SPEED:
        return me.minds & SPIKES
    return me.minds & SPRING if underfoot & SPRINGY and me.grounded else 0


def fits(me: Thing, terrain: Terrain, x: int, y: int) -> bool:
    return not terrain.blocked(
        x - me.half_width, y - me.half_height, x + me.half_width - 1, y + me.half_height - 1
    )


def make_room(me: Thing, terrain: Terrain) -> None:
    """Nudge a thing that has been let go partly inside a wall, or it would hang there."""
    if fits(me, terrain, me.x, me.y):
        return
    for reach in range(1, FARTHEST_NUDGE + 1):
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)):
            if fits(me, terrain, me.x + across * reach, me.y + down * reach):
                me.x += across * reach
                me.y += down * reach
                return


def _pixels_across(me: Thing) -> int:
    travel = me.rest_x + me.vx
    me.rest_x = travel % PIXEL
    return travel // PIXEL


def _pixels_down(me: Thing) -> int:
    travel = me.rest_y + me.vy
    me.rest_y = travel % PIXEL
    return travel // PIXEL


def _slide(me: Thing, terrain: Terrain) -> bool:
    """Move sideways, and say whether it got the whole way."""
    way = 1 if me.vx > 0 else -1
    for _ in range(abs(_pixels_across(me))):
        ahead = me.x + me.half_width if way > 0 else me.x - me.half_width - 1
        dry = me.motion == SWIM and not terrain.at(ahead >> 4, me.y >> 4) & LIQUID
        if dry or terrain.blocked(ahead, me.y - me.half_height, ahead, me.y + me.half_height - 1):
            me.blocked = way
            me.impact = abs(me.vx)
            return False
        me.x += way
    return True


def _climb_or_fall(me: Thing, terrain: Terrain) -> bool:
    """Move vertically, and say whether it got the whole way."""
    way = 1 if me.vy > 0 else -1
    for _ in range(abs(_pixels_down(me))):
        ahead = me.y + me.half_height if way > 0 else me.y - me.half_height - 1
        if way > 0:
            stopped = _has_floor(me, terrain)
        else:
            stopped = terrain.blocked(me.x - me.half_width, ahead, me.x + me.half_width - 1, ahead)
        if stopped or (me.motion == SWIM and not terrain.at(me.x >> 4, ahead >> 4) & LIQUID):
            me.impact = max(me.impact, abs(me.vy))
            return False
        me.y += way
    return True


def _has_floor(me: Thing, terrain: Terrain) -> bool:
    """Platforms hold only what has weight: whatever flies or swims passes down through them."""
    left, right, under = me.x - me.half_width, me.x + me.half_width - 1, me.y + me.half_height
    if me.gravity or me.is_limp():
        return terrain.floor(left, right, under) != 0
    return terrain.blocked(left, under, right, under)


def _walk(me: Thing, terrain: Terrain) -> None:
    if me.vx and not _slide(me, terrain):
        me.vx = 0
    if me.vy and not _climb_or_fall(me, terrain):
        me.vy = 0
    me.grounded = me.vy >= 0 and _has_floor(me, terrain)
    if me.grounded:
        me.impact = max(me.impact, me.vy)
        me.vy = 0
    elif me.gravity:
        me.vy = min(me.vy + me.gravity, FALL_SPEED)


def _tumble(me: Thing, terrain: Terrain, gravity: int) -> None:
    if me.vx and not _slide(me, terrain):
        me.vx = scaled(-me.vx, WALL_REBOUND)
    if me.vy and not _climb_or_fall(me, terrain) and me.vy < 0:
        me.vy = scaled(-me.vy, CEILING_REBOUND)
    me.grounded = me.vy >= 0 and _has_floor(me, terrain)
    if me.grounded:
        me.impact = max(me.impact, me.vy)
        me.vy = scaled(-me.vy, WALL_REBOUND) if me.vy > 2 * PIXEL else 0
        me.vx = scaled(me.vx, FLOOR_GRIP)
    else:
        submerged = terrain.at(me.x >> 4, me.y >> 4) & LIQUID != 0
        me.vy = min(me.vy + gravity, SINK_SPEED if submerged else FALL_SPEED)
