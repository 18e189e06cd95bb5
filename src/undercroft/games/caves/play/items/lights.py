"""Flares, lamps and torches."""

from undercroft.games.caves.play.items.item import Item
from undercroft.games.caves.play.species import Behaviour
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ITEM, SCENERY, STILL, TUMBLE
from undercroft.games.caves.play.world import World


class FlareCrate(Item):
    def open(self, me: Thing, world: World) -> bool:
        world.remove_with("open", me)
        for _ in range(3):
            world.spawn("flare", me.x, me.y, world.rng.between(-300, 300), -world.rng.between(100, 300))
        return True


class Lamp(Item):
    """Out of reach while it hangs; an item once its block has gone."""

    def start(self, me: Thing, world: World) -> None:
        me.mode, me.motion, me.role = "hang", STILL, SCENERY

    def undermined(self, me: Thing, world: World, column: int, row: int) -> None:
        if me.mode == "hang" and not world.solid_at(me.x, me.top - 1):
            me.mode, me.motion, me.role = "", TUMBLE, ITEM


class Propped(Behaviour):
    """Goes with the block under it."""

    def undermined(self, me: Thing, world: World, column: int, row: int) -> None:
        if not world.solid_at(me.x, me.bottom):
            world.remove_with("break", me)
