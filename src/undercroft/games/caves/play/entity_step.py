"""The loops over all the things in a world: giving each its step, and looking out for one."""

from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.physics import hazard_at, is_settled, move
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import (
    ALWAYS,
    BURIED,
    CREATURE,
    FEELS_GROUND,
    FEELS_PLAYER,
    ITEM,
    LAVA,
    ON_COLLIDE,
    ON_HURTLE,
    ON_LIE,
    ON_TOUCH,
    STILL,
    TREASURE,
    TUMBLE,
    WATER,
)
from undercroft.games.caves.play.world import World
from undercroft.platformer.body import Body
from undercroft.platformer.terrain import Terrain

#: What tumbles faster than this is a missile.
HURTLING = 200
#: How far beyond his sides the player touches creatures, and collects.
TOUCH_REACH, COLLECT_REACH = 1, 3
#: How far below the level a thing falls before it is forgotten.
ABYSS = 64
#: Things are let rest only now and then, since some are disturbed again at once.
REST_EVERY = 8


def step_things(world: World, body: Body) -> None:
    """Give a step to everything that is in or near the view."""
    across, down = VIEW_WIDTH // 2, VIEW_HEIGHT // 2
    x, y = world.camera.x + across, world.camera.y + down
    is_redrawn, resting = world.follow_player(), world.resting
    resting.view_x, resting.view_y = world.camera.x, world.camera.y
    _disturb(world, body)
    things, index = world.nearby, 0
    # What is made during a step starts to move in the next.
    newest = world.last_id
    while index < len(things):
        thing = things[index]
        # One comparison, where four would be four branches that no processor can predict.
        gap = max(abs(thing.x - x) - thing.half_width - across, abs(thing.y - y) - thing.half_height - down)
        if (gap < thing.wake or thing.held) and not (thing.gone or thing.buried) and thing.id <= newest:
            resting.turn, body_x, body_y = thing.id, body.x, body.y
            _step(thing, world, body)
            if body.x != body_x or body.y != body_y or _ground(world.terrain) != resting.ground:
                _disturb(world, body)
            # It may have had earlier things noticed.
            while things[index] is not thing:
                index += 1
        index += 1
    resting.end_step()
    world.sweep()
    if is_redrawn or world.steps % REST_EVERY == 0:
        _let_rest(world)


def _ground(terrain: Terrain) -> int:
    """It changes whenever what lies on the ground might move. While there are boxes, none of that rests."""
    return -1 if terrain.boxes else terrain.revision


def _disturb(world: World, body: Body) -> None:
    """Give their turns back to the resting things that the player or the ground may have reached."""
    if (ground := _ground(world.terrain)) != world.resting.ground:
        world.resting.ground = ground
        world.disturb(-ALWAYS, -ALWAYS, ALWAYS, ALWAYS, FEELS_GROUND)
    left, right = body.x - body.to_left - COLLECT_REACH, body.x + body.to_right + 1 + COLLECT_REACH
    world.disturb(left, body.y - body.to_top, right, body.y + body.to_bottom + 1, FEELS_PLAYER)


def _let_rest(world: World) -> None:
    stirring = []
    for thing in world.nearby:
        roles = _roles_at_rest(thing, world.terrain)
        if not (roles and world.resting.add(thing, roles)):
            stirring.append(thing)
    world.nearby = stirring


def _roles_at_rest(me: Thing, terrain: Terrain) -> int:
    """0 unless `_step` would do no more than age it, for as long as nothing disturbs it."""
    if me.role == CREATURE or me.held or me.head or me.vx or me.vy or me.box is not None:
        return 0
    if me.buried:
        return BURIED
    if me.acts or me.timer | me.reload | me.guard | me.grace | me.stun | me.blocked | me.impact:
        return 0
    if me.y >> 4 >= terrain.height:
        return 0
    roles = me.role | (FEELS_PLAYER if me.hooks & ON_TOUCH else 0)
    if me.motion == STILL and not me.minds:
        return roles
    return roles | FEELS_GROUND if is_settled(me, terrain) else 0


def _step(me: Thing, world: World, body: Body) -> None:
    _count_down(me)
    if me.held:
        _carry(me, body)
        hazard = hazard_at(me, world.terrain, 0) & (WATER | LAVA)
    else:
        hazard = move(me, world.terrain)
    if me.box is not None:
        _move_box(me, world, body)
    if hazard:
        me.behaviour.meet(me, world, hazard)
    elif me.y - me.half_height > (world.terrain.height << 4) + ABYSS:
        world.remove(me)
    if me.gone:
        return
    limp = me.is_limp()
    if limp:
        if me.hooks & ON_LIE:
            me.behaviour.lie(me, world)
    elif me.acts:
        me.act(me, world)
    elif me.impact and me.hooks & ON_COLLIDE:
        me.behaviour.collide(me, world)
    if me.gone or me.held:
        return
    if max(abs(me.vx), abs(me.vy)) > HURTLING and (limp or me.motion == TUMBLE) and me.hooks & ON_HURTLE:
        me.behaviour.hurtle(me, world)
    if max(body.y - body.to_top - me.y, me.y - body.y - body.to_bottom - 1) >= me.half_height:
        return
    reach = TOUCH_REACH if me.role == CREATURE else COLLECT_REACH
    if (
        me.hooks & ON_TOUCH
        and not me.gone
        and me.overlaps(
            body.x - body.to_left - reach,
            body.y - body.to_top,
            body.x + body.to_right + 1 + reach,
            body.y + body.to_bottom + 1,
        )
    ):
        me.behaviour.touch(me, world)


def _count_down(me: Thing) -> None:
    me.age += 1
    me.timer -= me.timer != 0
    me.reload -= me.reload != 0
    me.guard -= me.guard != 0
    me.grace -= me.grace != 0
    if me.stun and (me.held or me.vy == 0):
        me.stun -= 1


def _carry(me: Thing, body: Body) -> None:
    me.x = body.x + 4 * body.facing
    me.y = body.y + min(0, body.to_bottom - 7) + (4 if body.crouching else 2) - max(0, me.half_height - 4)
    me.vx = me.vy = me.blocked = me.impact = 0
    me.facing = body.facing
    me.grounded = False


def _move_box(me: Thing, world: World, body: Body) -> None:
    box = me.box
    assert box is not None
    across, down = me.x - me.half_width - box.x, me.y - me.half_height - box.y
    if across or down:
        box.x += across
        box.y += down
        body.give_way(world.terrain, box, across, down)


def movement_in(world: World, body: Body, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether the player, a creature, an item, treasure or a block is moving in a rectangle."""
    inside = body.x + body.to_right >= left and body.x - body.to_left < right
    inside = inside and body.y + body.to_bottom >= top and body.y - body.to_top < bottom
    if inside and (body.vx or body.vy):
        return True
    for thing in world.candidates(left, top, right, bottom, 0):
        if max(top - thing.y, thing.y - bottom) >= thing.half_height:
            continue
        counts = thing.role & (CREATURE | ITEM | TREASURE) != 0 or thing.box is not None
        if counts and (thing.vx or thing.vy) and thing.overlaps(left, top, right, bottom) and not thing.gone:
            return True
    for box in world.terrain.boxes:  # noqa: SIM110 - compiled code has no generator expressions
        if box.tile and box.overlaps(left, top, right - 1, bottom - 1):
            return True
    return False


def side_with_company(world: World, body: Body, x: int, y: int, reach: int) -> int:
    """The side of a point, -1 or 1, on which the player, a creature, an item or a block is level with it."""
    if abs(body.y - y) <= max(4, body.to_top - 4) and abs(body.x - x) < reach + body.to_left - 5:
        return -1 if body.x < x else 1
    for thing in world.candidates(x - reach, y - 4, x + reach + 1, y + 5, ITEM):
        level_with = abs(thing.y - y) <= 4 and abs(thing.x - x) < reach
        if level_with and thing.role & (CREATURE | ITEM) and not (thing.gone or thing.buried):
            return -1 if thing.x < x else 1
    for box in world.terrain.boxes:
        if box.tile and abs(box.y + 8 - y) <= 4 and abs(box.x + 8 - x) < reach:
            return -1 if box.x < x else 1
    return 0


def things_near(world: World, x: int, y: int, across: int, down: int) -> list[tuple[str, str, int, int]]:
    """The species, category and centre of all that can be seen within these distances of a point."""
    return [
        (thing.species.name, thing.species.category, thing.x, thing.y)
        for thing in world.things
        if abs(thing.x - x) <= across
        and abs(thing.y - y) <= down
        and not (thing.gone or thing.buried)
        and thing.species.visible
    ]
