# cython: annotation_typing=True, infer_types=True
"""Gold, gems, Scarabs and idols."""

from typing import Final

from undercroft.games.caves.play.items.item import MOST_MONEY, Item, number_property
from undercroft.games.caves.play.species import Behaviour, Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import TILE, TOUCH_EDGES, Properties, touch_box
from undercroft.platformer.body import Body

SMALL_GEMS: Final = ("small_emerald", "small_sapphire", "small_ruby")
BIG_GEMS: Final = ("emerald", "sapphire", "ruby")
GEM_GRACE: Final = 20
SCARAB_MULTIPLES: Final = (1, 2, 2, 3, 3)


def own_value(thing: Thing, world: World) -> int:
    """What it is worth at the lowest grade of treasure."""
    return number_property(
        thing.properties, "value", world.content.kinds[thing.species.name].value, MOST_MONEY
    )


def worth(base: int, world: World) -> int:
    """Gold and gems gain a quarter for each grade."""
    return base + base // 4 * world.level.rules.treasure_grade


def cash_in(me: Thing, world: World, money: int) -> None:
    world.remove(me)
    world.progress.money += money
    world.ledger.money += money
    world.ledger.loot += (me.kind,)
    world.emit("collect", me.x, me.y, me.kind)


def confine(me: Thing, properties: Properties) -> None:
    """Move a pickup from the middle of its cell to that of its box, if it has one, and make it as large."""
    if box := touch_box(properties):
        left, top, right, bottom = box
        me.x, me.y = me.x + (left + right - TILE) // 2, me.y + (top + bottom - TILE) // 2
        me.half_width, me.half_height = (right - left + 1) // 2, (bottom - top + 1) // 2
        me.properties = FrozenDict(zip(TOUCH_EDGES, box, strict=True))


def _is_missed(me: Thing, body: Body) -> bool:
    """Whether he is clear of its box. His usual reach would pass through a thin wall."""
    if not (box := touch_box(me.properties)):
        return False
    left, top, right, bottom = box
    x, y = body.x - me.x + (left + right) // 2, body.y - me.y + (top + bottom) // 2
    is_in_line = max(left, x - body.to_left) < min(right, x + body.to_right + 1)
    return not (is_in_line and max(top, y - body.to_top) < min(bottom, y + body.to_bottom + 1))


class Gold(Item):
    def touch(self, me: Thing, world: World) -> None:
        if not (me.grace or _is_missed(me, world.player.body)):
            cash_in(me, world, worth(own_value(me, world), world))

    # Treasure hurts nobody.
    hurtle = Behaviour.hurtle


class Gem(Gold):
    def start(self, me: Thing, world: World) -> None:
        me.grace = GEM_GRACE


class Scarab(Behaviour):
    SLOWING, SHY_RANGE = 50, 64

    def start(self, me: Thing, world: World) -> None:
        me.timer = world.rng.between(10, 30)

    def act(self, me: Thing, world: World) -> None:
        if me.blocked:
            me.vx = -me.blocked * me.impact
        elif me.impact:
            me.vy = me.impact if world.solid_in(me.left, me.top - 1, me.right, me.top) else -me.impact
        if me.vx or me.vy:
            me.vx -= max(-self.SLOWING, min(me.vx, self.SLOWING))
            me.vy -= max(-self.SLOWING, min(me.vy, self.SLOWING))
            me.timer = world.rng.between(10, 30)
        elif not me.timer:
            self.dart(me, world)

    def dart(self, me: Thing, world: World) -> None:
        player = world.player
        if me.near(player.x, player.y, self.SHY_RANGE):
            me.head_for(2 * me.x - player.x, 2 * me.y - player.y, me.speed)
        else:
            me.head_for(me.x + world.rng.between(-64, 64), me.y + world.rng.between(-64, 64), me.speed)

    def touch(self, me: Thing, world: World) -> None:
        cash_in(me, world, own_value(me, world) * SCARAB_MULTIPLES[world.level.rules.treasure_grade])

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        self.meet(me, world, 0)
        return True

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        world.remove_with("break", me)

    def pose(self, me: Thing) -> str:
        return "fly" if me.vx or me.vy else "idle"
