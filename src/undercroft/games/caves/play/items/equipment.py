"""What the player puts on or pockets as soon as he has lifted it, or paid for it."""

from typing import Final

from undercroft.games.caves.play.items.item import Item, Portable
from undercroft.games.caves.play.species import Behaviour, Species
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import GRAVITY, LAVA, TUMBLE, WATER
from undercroft.games.caves.play.world import World

GAIN_TIMER: Final = 120
DROPS_PER_HEART: Final = 9


class Gear(Item):
    def __init__(self, *lines: str, replaces: str = "") -> None:
        self.lines = lines
        self.replaces = replaces

    def act(self, me: Thing, world: World) -> None:
        if me.held and not me.price:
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


class Supply(Gear):
    """Bombs or ropes, which a touch is enough to take."""

    def __init__(self, count: str, amount: int) -> None:
        super().__init__(f"{amount} MORE {count.upper()}!")
        self.count = count
        self.amount = amount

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


SPECIES: Final = (
    Portable("bomb_bag", Supply("bombs", 3)),
    Portable("bomb_box", Supply("bombs", 12), size=(12, 12)),
    Portable("rope_pile", Supply("ropes", 3)),
    Portable("parachute", Gear("A PARACHUTE!", "IT WILL OPEN BY ITSELF, ONCE.")),
    Portable("paste", Gear("PASTE!", "YOUR BOMBS WILL STICK.")),
    Portable("compass", Gear("A COMPASS!", "IT POINTS TO THE EXIT.")),
    Portable("mitt", Gear("A PITCHER'S MITT!", "THROW HARDER, AND CATCH ROCKS.")),
    Portable("spike_shoes", Gear("SPIKE SHOES!", "STOMP HARDER, AND GRIP THE ICE.")),
    Portable("spring_shoes", Gear("SPRING SHOES!", "JUMP HIGHER.")),
    Portable("gloves", Gear("CLIMBING GLOVES!", "HANG FROM ANY WALL.")),
    Portable("spectacles", Gear("SPECTACLES!", "SEE WHAT IS BURIED.")),
    Portable("cape", Gear("A CAPE!", "JUMP AGAIN TO GLIDE.", replaces="jetpack")),
    Portable("jetpack", Gear("A JETPACK!", "JUMP AGAIN AND HOLD TO FLY.", replaces="cape")),
    Portable("udjat_eye", Gear("THE UDJAT EYE!", "IT SEES WHAT IS HIDDEN.")),
    Portable("ankh", Gear("THE ANKH!", "DEATH WILL SPARE YOU ONCE.")),
    Portable("hedjet", Gear("THE HEDJET!", "NO DARKNESS CAN STAND BEFORE IT.")),
    Portable("kapala", Gear("THE KAPALA!", "IT THIRSTS FOR BLOOD.")),
    Species("blood", Blood(), size=(4, 4), motion=TUMBLE, gravity=GRAVITY // 2, minds=WATER | LAVA),
)
