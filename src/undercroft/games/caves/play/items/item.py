# cython: annotation_typing=True, infer_types=True
"""What all loose things share: they tumble, are flung by blasts, and hurt what they hit."""

from typing import Final

from undercroft.games.caves.play.physics import make_room
from undercroft.games.caves.play.species import Behaviour, Blow, Means
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import (
    CREATURE,
    ITEM,
    SPRING,
    TARGET,
    TUMBLE,
)
from undercroft.games.caves.play.world import World
from undercroft.model.parts import Properties

SPRING_SPEED: Final = 800
MOST_MONEY: Final = 10**9


class Item(Behaviour):
    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means == "blast" and not (me.held or me.guard):
            me.motion, me.guard = TUMBLE, 13
            me.vx, me.vy = blow.direction * world.rng.between(200, 600), -600
        return False

    def hurtle(self, me: Thing, world: World) -> None:
        bowl_over(me, world)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        if hazard == SPRING:
            bounce_on_spring(me, world)
        else:
            world.remove_with("douse", me)


def number_property(properties: Properties, name: str, default: int, most: int, scale: int = 1) -> int:
    """A number that a level gives, in whole units from 0 to `most`. Anything else there is ignored."""
    value = properties.get(name)
    if isinstance(value, bool) or not isinstance(value, int | float) or not value >= 0:
        return default
    return round(min(value * scale, most))


def scatter(world: World, name: str, source: Thing) -> Thing:
    """Toss something out of a thing."""
    return world.spawn(name, source.x, source.y, world.rng.between(-200, 200), -world.rng.between(100, 200))


def bounce_on_spring(me: Thing, world: World) -> None:
    me.vy, me.grounded = -SPRING_SPEED, False
    world.emit("spring", me.x, me.y, me.kind)


def bowl_over(me: Thing, world: World, means: Means = "thrown") -> bool:
    """Deal a blow to the first creature in its way, and be slowed by it."""
    direction = -1 if me.vx < 0 else 1
    for other in world.touching(me, CREATURE | TARGET):
        if not other.held and other.behaviour.hit(other, world, Blow(means, 1, direction)):
            me.vx = direction * (abs(me.vx) // 3)
            return True
    return False


def take_up(world: World, thing: Thing) -> None:
    thing.held, world.player.held = True, thing.id
    thing.vx = thing.vy = 0
    thing.acts = thing.species.acts
    if thing.role == ITEM:
        thing.motion = TUMBLE


def let_go(world: World, thing: Thing, vx: int, vy: int) -> None:
    body = world.player.body
    if thing.held:
        thing.held, world.player.held = False, 0
    thing.x, thing.y = body.x, min(body.y + 2, world.player.bottom - thing.half_height)
    thing.vx, thing.vy = vx, vy
    make_room(thing, world.terrain)
