# cython: annotation_typing=True, infer_types=True
"""Whole behaviours that several creatures share, or build on."""

from dataclasses import dataclass
from typing import Final

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.parts import (
    at_edge,
    hop,
    march,
    near_player,
    pace,
    sees_player,
    side_of,
)
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE
from undercroft.games.caves.play.world import World

LOOK_EVERY: Final = 6
ALARM_RANGE: Final = 100


class Pacer(Creature):
    def act(self, me: Thing, world: World) -> None:
        if me.timer:
            me.vx = 0
        elif world.rng.one_in(100):
            me.timer = world.rng.between(20, 50)
        else:
            pace(me, world)


@dataclass(frozen=True)
class Hopper(Creature):
    """Hops at a player within `reach`, and rests on landing. `count` is 1 while it is in the air."""

    rest: tuple[int, int]
    jump: tuple[int, int]
    reach: int

    def act(self, me: Thing, world: World) -> None:
        if not me.grounded:
            me.count = 1
        elif me.count:
            me.count, me.vx, me.timer = 0, 0, world.rng.between(self.rest[0], self.rest[1])
        elif self.eager(me, world) and near_player(me, world, self.reach):
            self.leap(me, world)

    def eager(self, me: Thing, world: World) -> bool:
        return not me.timer

    def leap(self, me: Thing, world: World) -> None:
        hop(me, world, me.speed, world.rng.between(self.jump[0], self.jump[1]))


class Stroller(Creature):
    """Walks a while and stands a while, and stops at any edge."""

    def act(self, me: Thing, world: World) -> None:
        if me.vx:
            if at_edge(me, world) or world.rng.one_in(100):
                me.vx, me.timer = 0, world.rng.between(20, 50)
        elif me.blocked:
            march(me, me.speed)
        elif not me.timer:
            # If an edge or a web stops it at once, it waits before it chooses again.
            me.facing, me.timer = world.rng.pick((-1, 1)), world.rng.between(20, 50)
            me.vx = 0 if at_edge(me, world) else me.facing * me.speed


class Charger(Stroller):
    """Strolls until it, or another near the player, sees him. A worshipper stands facing Olmec instead."""

    def start(self, me: Thing, world: World) -> None:
        if me.properties.get("worships") and (gods := world.all_of("olmec")):
            me.mode, me.facing = "worship", side_of(me, gods[0].x)

    def act(self, me: Thing, world: World) -> None:
        if me.mode == "run":
            self.charge(me, world)
            return
        if me.mode != "worship":
            super().act(me, world)
        if me.age % LOOK_EVERY == 0 and sees_player(me, world):
            me.mode = "run"
            world.emit("alert", me.x, me.y, me.kind)
            raise_alarm(world, ALARM_RANGE)

    def charge(self, me: Thing, world: World) -> None:
        march(me, 2 * me.speed)

    def pose(self, me: Thing) -> str:
        pose = super().pose(me)
        return "idle" if pose == "worship" else pose


def raise_alarm(world: World, reach: int) -> None:
    """Set charging every charger within reach of the player."""
    x, y = world.player.x, world.player.hand_y()
    for other in world.within(x - reach, y - reach, x + reach, y + reach, CREATURE):
        if isinstance(other.behaviour, Charger) and not other.is_limp() and other.near(x, y, reach):
            other.mode = "run"
