"""What the action buttons do: the whip, lifting and throwing, bombs, ropes and paying."""

from typing import Final

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.fixtures.shops import quote_price
from undercroft.games.caves.play.items.bombs import light_fuse
from undercroft.games.caves.play.items.item import let_go, take_up
from undercroft.games.caves.play.items.ropes import throw_rope
from undercroft.games.caves.play.items.weapons import start_swing
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ANY_ROLE, CREATURE, HEAVY, ITEM
from undercroft.games.caves.play.world import World
from undercroft.platformer.buttons import ATTACK, DOWN, UP
from undercroft.platformer.motion import FLIPPING, GONE, STANDING

# As plain integers, since arithmetic on a Button is many times slower.
BOMB, ROPE, CYCLE, PAY = int(Button.BOMB), int(Button.ROPE), int(Button.ITEM), int(Button.PAY)
ACTIONS: Final = ATTACK | BOMB | ROPE | CYCLE | PAY

#: Forward speed, upward speed, and upward speed with up held.
LIGHT_THROW, HEAVY_THROW = (800, 300, 900), (400, 200, 400)
MITT_BONUS: Final = 600
THROWER_GRACE: Final = 10
TEETER_STEPS: Final = 30
#: How far beyond his sides he can lift, open and pay.
REACH: Final = 3


def use_hands(world: World, pressed: int) -> None:
    """Act on the buttons that have just gone down."""
    player = world.player
    if player.body.stun or player.body.mode in (FLIPPING, GONE):
        return
    if pressed & PAY:
        for thing in _in_reach(world, ANY_ROLE):
            thing.behaviour.pay(thing, world)
    if player.swing:
        return
    if pressed & CYCLE:
        _cycle_tool(world)
    elif pressed & BOMB or (pressed & ATTACK and player.tool == "bomb"):
        _throw_bomb(world)
    elif pressed & ROPE or (pressed & ATTACK and player.tool == "rope"):
        throw_rope(world)
    elif pressed & ATTACK:
        _attack(world)
    if pressed & ~(CYCLE | PAY):
        player.tool = ""


def mind_load(world: World, load: Thing) -> None:
    """A step of carrying something, which he may lose or deliver."""
    player, body = world.player, world.player.body
    on_the_brink = body.mode == STANDING and not body.vx and not world.footing_at(body.x, player.bottom)
    player.teetering = player.teetering + 1 if on_the_brink else 0
    has_come_round = load.role == CREATURE and load.species.hostile and not load.is_limp()
    if body.stun or body.mode == FLIPPING or player.teetering >= TEETER_STEPS or has_come_round:
        let_go(world, load, body.vx, -100)
    elif world.exit_at(body.x, player.hand_y()):
        load.behaviour.deliver(load, world)


def _in_reach(world: World, roles: int) -> list[Thing]:
    body = world.player.body
    left, right = body.x - body.to_left - REACH, body.x + body.to_right + 1 + REACH
    return world.within(left, body.y - body.to_top, right, body.y + body.to_bottom + 1, roles)


def _attack(world: World) -> None:
    body, load = world.player.body, world.held()
    if body.held & UP:
        for thing in _in_reach(world, ITEM):
            if not thing.held and thing.behaviour.open(thing, world):
                return
    if load is not None:
        if body.crouching or load.price or not load.behaviour.use(load, world):
            _throw(world, load)
    elif not (body.held & DOWN and _pick_up(world)) and not body.crouching:
        start_swing(world, "whip")


def _pick_up(world: World) -> bool:
    nearest, x = None, world.player.body.x
    for thing in _in_reach(world, ITEM | CREATURE):
        liftable = thing.species.weight and (thing.is_limp() or not thing.species.hostile)
        if liftable and (nearest is None or abs(thing.x - x) < abs(nearest.x - x)):
            nearest = thing
    if nearest is None:
        return False
    take_up(world, nearest)
    world.emit("lift", nearest.x, nearest.y, nearest.kind)
    if nearest.price:
        quote_price(nearest, world)
    nearest.behaviour.lift(nearest, world)
    return True


def _throw(world: World, thing: Thing) -> None:
    body = world.player.body
    forward, up, high = HEAVY_THROW if thing.species.weight == HEAVY else LIGHT_THROW
    if world.player.wears("mitt") and not body.crouching:
        forward, up, high = forward + MITT_BONUS, up // 3, high + MITT_BONUS // 2
    if body.crouching:
        forward, up = forward * 6 // 10, 0
    elif body.held & DOWN:
        up = -300
    elif body.held & UP:
        up = high
    let_go(world, thing, body.facing * forward + body.vx, -up)
    thing.grace = THROWER_GRACE
    world.emit("throw", thing.x, thing.y, thing.kind)
    thing.behaviour.thrown(thing, world)


def _throw_bomb(world: World) -> None:
    body = world.player.body
    if not world.progress.bombs:
        return
    world.progress.bombs -= 1
    bomb = world.spawn("bomb", body.x, world.player.hand_y() + 2)
    light_fuse(bomb, world)
    if not body.crouching:
        _throw(world, bomb)


def _cycle_tool(world: World) -> None:
    player, load = world.player, world.held()
    if load is None or not (load.species.weight == HEAVY or load.price):
        tools = ["", *["bomb"] * (player.bombs > 0), *["rope"] * (player.ropes > 0), ""]
        player.tool = tools[tools.index(player.tool) + 1] if player.tool in tools else ""
