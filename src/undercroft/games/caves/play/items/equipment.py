"""What the player puts on or pockets as soon as he has lifted it, or paid for it."""

from dataclasses import dataclass
from typing import Final

from undercroft.games.caves.play.items.item import Item
from undercroft.games.caves.play.species import Behaviour
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World

GAIN_TIMER: Final = 120
DROPS_PER_HEART: Final = 9


@dataclass(frozen=True)
class Gear(Item):
    #: What he is told on getting it.
    lines: tuple[str, ...]
    replaces: str = ""

    def act(self, me: Thing, world: World) -> None:
        if not me.held:
            me.acts = False
        elif not me.price:
            self.hand_over(me, world)

    def hand_over(self, me: Thing, world: World) -> None:
        world.remove(me)
        world.say(*self.lines, timer=GAIN_TIMER)
        world.emit("equip", me.x, me.y, me.kind)
        self.give(me, world)

    def give(self, me: Thing, world: World) -> None:
        player = world.player
        if player.wears(self.replaces):
            player.take_off(self.replaces)
            world.spawn(self.replaces, player.x, player.y, 0, -100)
        player.put_on(me.species.name)


@dataclass(frozen=True, kw_only=True)
class Supply(Gear):
    """Bombs or ropes, which a touch is enough to take."""

    count: str
    amount: int

    def touch(self, me: Thing, world: World) -> None:
        if not me.price:
            self.hand_over(me, world)

    def give(self, me: Thing, world: World) -> None:
        world.progress.gain(self.count, self.amount)


class Blood(Behaviour):
    LIFE = 40

    def start(self, me: Thing, world: World) -> None:
        me.grace = 5

    def act(self, me: Thing, world: World) -> None:
        if me.age >= self.LIFE:
            world.remove(me)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        world.remove(me)

    def touch(self, me: Thing, world: World) -> None:
        progress = world.progress
        if world.player.wears("kapala") and not me.grace and not world.player.killed_by:
            world.remove(me)
            progress.blood = (progress.blood + 1) % DROPS_PER_HEART
            if not progress.blood:
                progress.gain("hearts", 1)
                world.emit("kiss", me.x, me.y, "kapala")
