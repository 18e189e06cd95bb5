# cython: annotation_typing=True, infer_types=True
"""The monsters of the Mines."""

from undercroft.games.caves.play.creatures.creature import (
    Creature,
)
from undercroft.games.caves.play.creatures.habits import Hopper
from undercroft.games.caves.play.creatures.parts import (
    face_player,
    has_roof,
    head_for_player,
    march,
    near_player,
    over_player,
)
from undercroft.games.caves.play.items.item import scatter
from undercroft.games.caves.play.items.treasure import BIG_GEMS
from undercroft.games.caves.play.species import Behaviour, Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World


class Bat(Creature):
    def start(self, me: Thing, world: World) -> None:
        me.mode = "hang"

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        if me.mode == "hang":
            if (near_player(me, world, 90) and player.y > me.bottom) or not has_roof(me, world):
                me.mode = "fly"
                world.emit("alert", me.x, me.y, me.kind)
        elif near_player(me, world, 160) and not player.swimming:
            head_for_player(me, world, me.speed)
            if me.blocked:
                me.vy = me.speed if player.y > me.y else -me.speed
        elif has_roof(me, world):
            me.mode, me.vx, me.vy = "hang", 0, 0
        else:
            me.vx, me.vy = 0, -me.speed


class Spider(Hopper):
    def start(self, me: Thing, world: World) -> None:
        if has_roof(me, world):
            me.mode, me.gravity = "hang", 0

    def drop(self, me: Thing, world: World) -> None:
        me.mode, me.gravity = "", me.species.gravity
        world.emit("alert", me.x, me.y, me.kind)

    def act(self, me: Thing, world: World) -> None:
        if me.mode != "hang":
            super().act(me, world)
        elif over_player(me, world, 8, 90) or not has_roof(me, world):
            self.drop(me, world)


class GiantSpider(Spider):
    def act(self, me: Thing, world: World) -> None:
        super().act(me, world)
        if me.mode != "hang" and not me.reload:
            me.reload = world.rng.between(100, 1000)
            face_player(me, world)
            world.spawn("web_ball", me.x, me.y, me.facing * world.rng.between(100, 300), -300)
            world.emit("spit", me.x, me.y, me.kind)

    def drop(self, me: Thing, world: World) -> None:
        super().drop(me, world)
        me.reload = world.rng.between(100, 1000)

    def attack(self, me: Thing, world: World) -> None:
        world.player.touched(world, me, 1 if me.mode == "hang" else me.damage)

    def reel(self, me: Thing, world: World, blow: Blow) -> None:
        if me.mode == "hang":
            self.drop(me, world)

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        for _ in range(world.rng.between(1, 3)):
            scatter(world, world.rng.pick(BIG_GEMS), me)


class Skeleton(Creature):
    RISING = 20

    def start(self, me: Thing, world: World) -> None:
        if me.properties.get("asleep"):
            me.mode = "sleep"

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        if me.mode != "sleep":
            march(me, 0 if me.timer else me.speed)
        elif abs(player.body.x - me.x) < 64 and abs(player.hand_y() - me.y) < 8:
            me.mode, me.timer = "", self.RISING
            face_player(me, world)
            world.emit("alert", me.x, me.y, me.kind)

    def touch(self, me: Thing, world: World) -> None:
        if me.mode != "sleep" and not me.timer:
            super().touch(me, world)


class Frozen(Behaviour):
    def start(self, me: Thing, world: World) -> None:
        me.buried = world.solid_at(me.x, me.y)
        if not me.buried:
            self.unearth(me, world)

    def unearth(self, me: Thing, world: World) -> None:
        world.remove(me)
        thawed = world.spawn("caveman", me.x, me.y)
        thawed.stun = thawed.species.stun
