"""Olmec: a solid that hops after the player, and can be killed only by digging him down into the lava."""

from undercroft.games.caves.play.creatures.habits import raise_alarm
from undercroft.games.caves.play.creatures.parts import side_of
from undercroft.games.caves.play.digging import destroy_tile
from undercroft.games.caves.play.fixtures.blocks import Solid, cells_along
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World

WAKING_RANGE, OPENING_STEPS = 192, 60
HOP_SPEED, DRIFT_GAIN, SLAM_SPEED, SINK_SPEED = 400, 20, 500, 10
HANG_STEPS, SLAM_REST = 20, 60


class Olmec(Solid):
    """`count` is the steps that he has been aloft."""

    def start(self, me: Thing, world: World) -> None:
        super().start(me, world)
        me.mode = "sleep"

    def act(self, me: Thing, world: World) -> None:
        if world.lava_at(me.x, me.bottom - 1):
            self.sink(me, world)
        elif me.mode == "sleep":
            self.wake(me, world)
        elif me.mode == "jump":
            self.drift(me, world)
        elif me.timer:
            return
        elif me.mode == "hang" or (me.mode == "slam" and not me.grounded):
            me.mode, me.vy = "slam", SLAM_SPEED
        elif me.mode == "slam":
            self.land_slam(me, world)
        elif me.grounded:
            me.mode, me.vy, me.count = "jump", -HOP_SPEED, 0
            world.emit("hop", me.x, me.bottom, me.kind)

    def wake(self, me: Thing, world: World) -> None:
        if me.near(world.player.x, world.player.y, WAKING_RANGE):
            me.mode, me.timer = "", OPENING_STEPS
            world.shake(OPENING_STEPS)
            world.emit("roar", me.x, me.y, me.kind)
            raise_alarm(world, 2 * WAKING_RANGE)

    def drift(self, me: Thing, world: World) -> None:
        player = world.player
        me.count += 1
        if me.impact and not (me.blocked or me.grounded):
            self.break_row(me, world, me.top - 1)
        if me.grounded:
            me.mode, me.vx, me.timer = "", 0, world.rng.between(40, 100)
            world.emit("land", me.x, me.bottom, me.kind)
        elif me.count >= 10 and player.y > me.top and abs(player.x - me.x) < 32 and me.vy > -100:
            me.mode, me.vx, me.vy, me.gravity, me.timer = "hang", 0, 0, 0, HANG_STEPS
        elif me.count >= 10:
            me.facing = side_of(me, player.x)
            speed = abs(me.vx) + (DRIFT_GAIN if me.count < 30 else -DRIFT_GAIN)
            me.vx = me.facing * max(0, min(speed, me.speed))

    def land_slam(self, me: Thing, world: World) -> None:
        me.mode, me.gravity, me.timer = "", me.species.gravity, SLAM_REST
        self.break_row(me, world, me.bottom)
        world.shake(10)
        world.emit("slam", me.x, me.bottom, me.kind)
        for _ in range(3 * world.rng.one_in(2)):
            world.spawn("orb", me.x, me.top - 6, world.rng.between(-400, 400), -world.rng.between(300, 500))

    def break_row(self, me: Thing, world: World, y: int) -> None:
        for cell in cells_along(me.left, y, me.right, y + 1):
            destroy_tile(world, *cell)

    def sink(self, me: Thing, world: World) -> None:
        me.mode, me.gravity, me.vx, me.vy = "sink", 0, 0, SINK_SPEED
        world.shake(2)
        if world.lava_at(me.x, me.top) or me.grounded:
            world.remove(me)
            world.ledger.kills += (me.kind,)
            world.emit("kill", me.x, me.y, me.kind)

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        return False
