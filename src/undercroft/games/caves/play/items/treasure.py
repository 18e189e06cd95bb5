"""Gold, gems, Scarabs and idols."""

from dataclasses import KW_ONLY, dataclass
from typing import Final

from undercroft.games.caves.play.items.item import MOST_MONEY, Item, Portable, number_property
from undercroft.games.caves.play.species import Behaviour, Blow, Glow, Species
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import FIXED, LAVA, TARGET, TREASURE, WALK
from undercroft.games.caves.play.world import World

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


@dataclass(frozen=True, eq=False)
class Valuable(Portable):
    _: KW_ONLY
    category: str = "treasure"
    role: int = TREASURE
    weight: int = FIXED


class Gold(Item):
    def touch(self, me: Thing, world: World) -> None:
        if not me.grace:
            cash_in(me, world, worth(own_value(me, world), world))

    def hurtle(self, me: Thing, world: World) -> None:
        """Treasure hurts nobody."""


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
        world.remove(me)
        world.emit("break", me.x, me.y, me.kind)

    def pose(self, me: Thing) -> str:
        return "fly" if me.vx or me.vy else "idle"


SPECIES: Final = (
    Valuable("gold_chunk", Gold(), size=(4, 4)),
    Valuable("gold_nugget", Gold()),
    Valuable("gold_bar", Gold()),
    Valuable("gold_bar_stack", Gold(), size=(14, 14)),
    *(Valuable(name, Gem(), size=(4, 4)) for name in SMALL_GEMS),
    *(Valuable(name, Gem()) for name in (*BIG_GEMS, "diamond")),
    Species(
        "scarab",
        Scarab(),
        category="treasure",
        role=TARGET,
        size=(8, 8),
        anchor="middle",
        motion=WALK,
        minds=LAVA,
        speed=400,
        glow=Glow(16),
    ),
)
