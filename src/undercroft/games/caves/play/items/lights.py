"""Flares, lamps and torches."""

from typing import Final

from undercroft.games.caves.play.items.containers import Container
from undercroft.games.caves.play.items.item import Item, Portable
from undercroft.games.caves.play.species import ALWAYS, Behaviour, Glow, Species
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import HEAVY, ITEM, LAVA, SCENERY, SPRING, STILL, TUMBLE, WATER, WEB
from undercroft.games.caves.play.world import World

BRIGHT: Final = Glow(96, 0)
#: The light of a torch or of a lit trap.
DIM: Final = Glow(32, 48)
QUENCHABLE: Final = WATER | LAVA | SPRING | WEB


class FlareCrate(Item):
    def open(self, me: Thing, world: World) -> bool:
        world.remove(me)
        world.emit("open", me.x, me.y, me.kind)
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
            world.remove(me)
            world.emit("break", me.x, me.y, me.kind)


SPECIES: Final = (
    Portable("flare", Item(), category="light", minds=QUENCHABLE, glow=Glow(96, 0, ALWAYS)),
    Container("flare_crate", FlareCrate(), size=(12, 8), minds=QUENCHABLE, glow=BRIGHT),
    *(
        Portable(name, Lamp(), category="light", size=(8, 16), anchor="ceiling", weight=HEAVY, glow=BRIGHT)
        for name in ("lamp", "red_lamp")
    ),
    Species("tiki_torch", Propped(), category="light", size=(8, 16), glow=DIM),
)
