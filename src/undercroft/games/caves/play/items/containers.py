"""Chests, crates and jars. What they hold is rolled when they are opened."""

from dataclasses import dataclass
from typing import Final

from undercroft.games.caves.play.ground import acts_as
from undercroft.games.caves.play.items.bombs import light_fuse
from undercroft.games.caves.play.items.item import Item, bowl_over, scatter
from undercroft.games.caves.play.items.treasure import BIG_GEMS, SMALL_GEMS
from undercroft.games.caves.play.loot_rolls import roll
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.packs.chances import Links

CHEST_FUSE: Final = 40
JAR_BREAKS_AT: Final = 300
#: The categories that belong to a place, and so cannot come out of a container.
FIXTURES: Final = ("trap", "prop")


def own_contents(me: Thing) -> Links | None:
    """The chain that its level gives it as `holds`. One that cannot be read is ignored."""
    holds = me.properties.get("holds")
    try:
        return Links(holds) if isinstance(holds, str) else None
    except ValueError:
        return None


def bring_out(me: Thing, world: World, contents: Links) -> Thing | None:
    """Roll what is in it. A kind that the level does not know is nothing."""
    kind = roll(contents, world)
    model = world.content.kinds.get(acts_as(world.level, kind))
    if model is None or model.category in FIXTURES:
        return None
    inside = world.spawn(model.name, me.x, me.y)
    inside.kind = kind
    return inside


class Chest(Item):
    def open(self, me: Thing, world: World) -> bool:
        if me.mode == "open":
            return False
        me.mode = "open"
        world.emit("open", me.x, me.y, me.kind)
        rng = world.rng
        if contents := own_contents(me):
            bring_out(me, world, contents)
            return True
        if rng.one_in(12):
            light_fuse(scatter(world, "bomb", me), world, CHEST_FUSE)
            return True
        for gems in (SMALL_GEMS,) * rng.between(3, 4) + (BIG_GEMS,) * rng.one_in(4):
            scatter(world, rng.pick(gems), me)
        return True


@dataclass(frozen=True)
class Crate(Item):
    holds: Links

    def open(self, me: Thing, world: World) -> bool:
        world.remove_with("open", me)
        bring_out(me, world, own_contents(me) or self.holds)
        return True


class LockedChest(Item):
    def touch(self, me: Thing, world: World) -> None:
        key = world.held()
        if me.mode != "open" and key is not None and key.species.name == "key":
            me.mode = "open"
            world.remove(key)
            world.emit("open", me.x, me.y, me.kind)
            scatter(world, "udjat_eye", me)


@dataclass(frozen=True)
class Jar(Item):
    holds: Links

    def collide(self, me: Thing, world: World) -> None:
        if me.impact > JAR_BREAKS_AT:
            self.shatter(me, world)

    def hurtle(self, me: Thing, world: World) -> None:
        if bowl_over(me, world):
            self.shatter(me, world)

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        self.shatter(me, world)
        return True

    def shatter(self, me: Thing, world: World) -> None:
        world.remove_with("break", me)
        if inside := bring_out(me, world, own_contents(me) or self.holds):
            # The swing that broke the jar is over before it can kill what was in it.
            inside.guard = 8
