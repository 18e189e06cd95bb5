"""The monsters of the Jungle, and of its graveyards."""

from typing import Final

from undercroft.games.caves.play.creatures.creature import (
    MISSILE_PAUSE,
    Creature,
)
from undercroft.games.caves.play.creatures.habits import Hopper, Pacer
from undercroft.games.caves.play.creatures.parts import (
    chase,
    face_player,
    has_roof,
    head_for_player,
    hop,
    near_player,
    pace,
)
from undercroft.games.caves.play.items.bombs import explode, light_fuse
from undercroft.games.caves.play.items.item import scatter
from undercroft.games.caves.play.items.treasure import worth
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS, CREATURE, ITEM, SCENERY, TUMBLE, WATER
from undercroft.games.caves.play.world import World

MANTRAP_PREY: Final = ("damsel", "caveman", "shopkeeper")


class FireFrog(Hopper):
    FUSE = 120

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        me.timer, me.wake = self.FUSE, ALWAYS
        world.emit("fuse", me.x, me.y, me.kind)

    def lie(self, me: Thing, world: World) -> None:
        if not me.timer:
            explode(me, world)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        if hazard != WATER:
            super().meet(me, world, hazard)
        elif not me.is_limp():
            world.remove(me)
            world.spawn("frog", me.x, me.y, me.vx, me.vy)
            world.emit("douse", me.x, me.y, me.kind)


class Zombie(Hopper):
    def eager(self, me: Thing, world: World) -> bool:
        return not me.timer or near_player(me, world, 48)

    def leap(self, me: Thing, world: World) -> None:
        if world.rng.one_in(4):
            hop(me, world, 3 * me.speed, world.rng.between(200, 400))
        else:
            super().leap(me, world)


class ManTrap(Pacer):
    def act(self, me: Thing, world: World) -> None:
        super().act(me, world)
        for prey in world.touching(me, CREATURE):
            behaviour = prey.behaviour
            if prey.species.name in MANTRAP_PREY and not prey.held and isinstance(behaviour, Creature):
                behaviour.perish(prey, world)
                self.digest(me, world)
                return

    def attack(self, me: Thing, world: World) -> None:
        if not world.player.invincible:
            world.player.kill(world, me.kind)
            self.digest(me, world)

    def stomped(self, me: Thing, world: World) -> None:
        if world.player.wears("spike_shoes"):
            super().stomped(me, world)
        else:
            self.attack(me, world)

    def digest(self, me: Thing, world: World) -> None:
        me.vx, me.stun, me.count = 0, me.species.stun, me.health
        world.emit("swallow", me.x, me.y, me.kind)

    def pose(self, me: Thing) -> str:
        return "sleep" if me.stun and me.count == me.health else super().pose(me)


class Monkey(Creature):
    TRIP_STUN = 40
    #: After a theft it leaves the player alone for this long.
    TRUCE = 60

    def start(self, me: Thing, world: World) -> None:
        self.grab_vine(me, world)

    def grab_vine(self, me: Thing, world: World) -> None:
        if world.climbable_at(me.x, me.y):
            me.mode, me.gravity, me.vx, me.vy = "climb", 0, 0, -100
            me.timer = world.rng.between(10, 40)

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        if me.mode == "cling":
            me.x, me.y, me.vx, me.vy = player.x, player.y - 2, 0, 0
            if not me.timer:
                self.rob(me, world)
                me.reload = self.TRUCE
                self.leap(me, world)
        elif me.mode == "climb" or me.grounded:
            me.vx = 0
            if me.mode == "climb":
                self.climb(me, world)
            if not me.timer and near_player(me, world, 64):
                self.leap(me, world)
        elif not me.timer:
            self.grab_vine(me, world)
        if me.grounded:
            self.fling_items(me, world)

    def climb(self, me: Thing, world: World) -> None:
        if not world.climbable_at(me.x, me.y):
            me.mode, me.gravity = "", me.species.gravity
        elif not world.climbable_at(me.x, me.top - 2):
            me.vy = 100
        elif not world.climbable_at(me.x, me.bottom + 2):
            me.vy = -100

    def leap(self, me: Thing, world: World) -> None:
        me.mode, me.gravity, me.timer = "", me.species.gravity, world.rng.between(30, 60)
        hop(me, world, world.rng.between(me.speed, me.speed * 3 // 2), world.rng.between(300, 500))

    def fling_items(self, me: Thing, world: World) -> None:
        for item in world.touching(me, ITEM):
            if item.grounded and item.motion == TUMBLE and not (item.held or item.owner):
                item.vx, item.vy, me.guard = me.facing * 500, -400, MISSILE_PAUSE

    def attack(self, me: Thing, world: World) -> None:
        if not me.reload:
            me.mode, me.gravity, me.timer = "cling", 0, world.rng.between(40, 80)

    def touch(self, me: Thing, world: World) -> None:
        if me.mode != "cling":
            super().touch(me, world)

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        return (me.mode != "cling" or blow.means == "blast") and super().hit(me, world, blow)

    def rob(self, me: Thing, world: World) -> None:
        rng, progress = world.rng, world.progress
        nugget = worth(world.content.kinds["gold_nugget"].value, world)
        if rng.one_in(4):
            world.player.body.knock(world.player.facing * 300, -300, self.TRIP_STUN)
        elif progress.money >= nugget and rng.chance(8, 10):
            progress.money -= nugget
            scatter(world, "gold_nugget", me).grace = 20
        elif progress.ropes and (rng.one_in(2) or not progress.bombs):
            progress.ropes -= 1
            scatter(world, "rope", me)
        elif progress.bombs:
            progress.bombs -= 1
            bomb = scatter(world, "bomb", me)
            if rng.one_in(10):
                light_fuse(bomb, world)


class Vampire(Creature):
    RANGE = 96
    FLIGHT_SPEED = 200

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        for drop in world.touching(me, SCENERY):
            if drop.species.name == "blood" and not drop.grace:
                world.remove(drop)
                me.health += 1
        if me.mode == "fly":
            head_for_player(me, world, self.FLIGHT_SPEED)
            if me.grounded or player.swimming or not near_player(me, world, 160):
                me.mode, me.gravity = "", me.species.gravity
        elif me.mode == "run":
            if me.grounded and not me.reload:
                face_player(me, world)
                me.reload = 20
            chase(me, world, 4 * me.speed, world.rng.between(300, 400))
            if not me.grounded and me.vy > 0 and player.y < me.y - 16 and not has_roof(me, world):
                me.mode, me.gravity = "fly", 0
        elif near_player(me, world, self.RANGE) and not player.swimming:
            me.mode = "run"
            world.emit("alert", me.x, me.y, me.kind)
        else:
            pace(me, world)

    def wound(self, me: Thing, world: World, blow: Blow) -> None:
        super().wound(me, world, Blow("arrow", 4, blow.direction) if blow.means == "arrow" else blow)
