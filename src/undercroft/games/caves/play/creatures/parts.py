"""The ways of getting about that creatures are put together from."""

from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World

#: With no more pixels than this to walk in, it turns only every so many steps. That number is prime, so that
#: it comes round even for what is too slow to meet its wall on every step.
CRAMPED, CRAMPED_TURN = 12, 31


def side_of(me: Thing, x: int) -> int:
    """The way to face to look at a column: -1 or 1."""
    return -1 if x < me.x else 1


def face_player(me: Thing, world: World) -> None:
    me.facing = side_of(me, world.player.body.x)


def faces_player(me: Thing, world: World, across: int, height: int) -> bool:
    """Whether the player is in front of it, within these distances. Walls do not matter."""
    player = world.player
    return 0 <= (player.body.x - me.x) * me.facing < across and abs(player.hand_y() - me.y) < height


def sees_player(me: Thing, world: World) -> bool:
    """Whether a level look ahead reaches the player before a wall."""
    x = world.player.body.x
    return faces_player(me, world, 320, 12) and not world.solid_in(min(x, me.x), me.y, max(x, me.x), me.y + 1)


def over_player(me: Thing, world: World, across: int, down: int) -> bool:
    body = world.player.body
    return abs(body.x - me.x) < across and 0 < body.y - me.y < down


def near_player(me: Thing, world: World, reach: int) -> bool:
    return me.near(world.player.body.x, world.player.body.y, reach)


def has_roof(me: Thing, world: World) -> bool:
    return world.solid_at(me.x, me.y - me.half_height - 1)


def at_edge(me: Thing, world: World) -> bool:
    return me.grounded and not world.footing_at(me.x + me.facing * me.half_width, me.y + me.half_height)


def turn_to(me: Thing, side: int) -> bool:
    """Face this way, unless it has only just turned, at `home_x`: in a tight spot it would flicker."""
    if me.facing != side and abs(me.x - me.home_x) <= CRAMPED and me.age % CRAMPED_TURN:
        return False
    me.facing, me.home_x = side, me.x
    return True


def march(me: Thing, speed: int) -> None:
    """Go from wall to wall, and off any edge."""
    if me.blocked:
        turn_to(me, -me.blocked)
    me.vx = me.facing * speed


def pace(me: Thing, world: World) -> None:
    """Go to and fro, turning at edges as well as at walls."""
    waits = not me.blocked and at_edge(me, world) and not turn_to(me, -me.facing)
    march(me, 0 if waits else me.speed)


def chase(me: Thing, world: World, speed: int, leap: int) -> None:
    """Run on, and jump the walls and gaps that are in the way of a player who is not below."""
    in_the_way = me.blocked != 0 or at_edge(me, world)
    if me.grounded and in_the_way and world.player.body.y < me.y + 16 and not has_roof(me, world):
        me.vy = -leap
    me.vx = me.facing * speed


def hop(me: Thing, world: World, across: int, up: int) -> None:
    """Jump towards the player."""
    face_player(me, world)
    me.vx = me.facing * across
    me.vy = -up
    world.emit("hop", me.x, me.y, me.kind)


def head_for_player(me: Thing, world: World, speed: int) -> None:
    me.head_for(world.player.body.x, world.player.body.y, speed)
