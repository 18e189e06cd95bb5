# cython: annotation_typing=True, infer_types=True
"""Bombs and their blasts."""

from typing import Final

from undercroft.games.caves.play.digging import cells_near, destroy_tile
from undercroft.games.caves.play.items.item import Item, bowl_over
from undercroft.games.caves.play.species import Behaviour, Blow, Glow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS, CREATURE, HITTABLE, LAVA, SPRING, STILL, TUMBLE
from undercroft.games.caves.play.world import World
from undercroft.platformer.flags import STICKY

FUSE: Final = 120
FLASHING: Final = 40
BLAST_RADIUS, BLAST_STEPS, BLAST_FRAMES, BLAST_DAMAGE = 24, 13, 10, 30


def light_fuse(bomb: Thing, world: World, steps: int = FUSE) -> None:
    bomb.timer = min(bomb.timer, steps) if bomb.mode == "lit" else steps
    bomb.mode, bomb.wake = "lit", ALWAYS
    world.emit("fuse", bomb.x, bomb.y, bomb.kind)


def explode(me: Thing, world: World) -> None:
    world.remove(me)
    world.spawn("explosion", me.x, me.y)


class Bomb(Item):
    """`count` is 1 if it is smeared with paste, and `link` the creature that it has stuck to."""

    def act(self, me: Thing, world: World) -> None:
        if not me.timer and me.mode == "lit":
            explode(me, world)
        elif me.link:
            self.ride(me, world)
        elif me.count and me.impact:
            me.motion, me.vx, me.vy = STILL, 0, 0

    def ride(self, me: Thing, world: World) -> None:
        host = world.find(me.link)
        if host is None or me.held:
            me.link, me.motion = 0, TUMBLE
        else:
            me.x, me.y = host.x + me.home_x, host.y + me.home_y

    def hurtle(self, me: Thing, world: World) -> None:
        if not me.count:
            bowl_over(me, world)
            return
        for host in world.touching(me, CREATURE):
            if not host.held:
                me.link, me.home_x, me.home_y = host.id, me.x - host.x, me.y - host.y
                me.motion, me.vx, me.vy = STILL, 0, 0

    def thrown(self, me: Thing, world: World) -> None:
        me.count = int(world.player.wears("paste"))

    def lift(self, me: Thing, world: World) -> None:
        if me.mode != "lit":
            world.remove(me)
            world.progress.gain("bombs", 1)

    def undermined(self, me: Thing, world: World, column: int, row: int) -> None:
        if not me.link:
            me.motion = TUMBLE

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means in ("blast", "fire") and not (me.mode == "lit" and me.timer <= 8):
            light_fuse(me, world, world.rng.between(4, 8))
        return super().hit(me, world, blow)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        if hazard == LAVA:
            explode(me, world)
        elif hazard == SPRING:
            super().meet(me, world, hazard)

    def pose(self, me: Thing) -> str:
        return "flash" if me.mode == "lit" and me.timer <= FLASHING else super().pose(me)


class Explosion(Behaviour):
    def start(self, me: Thing, world: World) -> None:
        world.emit("explosion", me.x, me.y)
        world.shake(BLAST_STEPS)

    def act(self, me: Thing, world: World) -> None:
        if me.age == 1:
            self.dig(me, world)
        for other in world.touching(me, HITTABLE):
            if not other.gone and _reaches(me, other.left, other.top, other.right, other.bottom):
                blow = Blow("blast", BLAST_DAMAGE, -1 if other.x < me.x else 1)
                other.behaviour.hit(other, world, blow)
        body = world.player.body
        left, right = body.x - body.to_left, body.x + body.to_right + 1
        if _reaches(me, left, body.y - body.to_top, right, body.y + body.to_bottom + 1):
            world.player.struck(world, me, -1 if body.x < me.x else 1)
        if me.age >= BLAST_STEPS:
            world.remove(me)

    def dig(self, me: Thing, world: World) -> None:
        terrain = world.terrain
        for column, row in cells_near(world, me.x, me.y, BLAST_RADIUS):
            if not destroy_tile(world, column, row) and terrain.at(column, row) & STICKY:
                terrain.remove(column, row, STICKY)
        for box in terrain.boxes[:]:
            if box.tile and _reaches(me, box.x, box.y, box.x + box.width, box.y + box.height):
                terrain.boxes.remove(box)
                world.emit("dig", box.x + 8, box.y + 8, world.level.tileset.by_id[box.tile].name)

    def frame(self, me: Thing) -> int:
        return min(me.age * BLAST_FRAMES // BLAST_STEPS, BLAST_FRAMES - 1)

    def pose(self, me: Thing) -> str:
        return str(self.frame(me))

    def glow(self, me: Thing) -> Glow:
        """It seems nearer as it flares, and farther as it dies."""
        frame = self.frame(me)
        return Glow(96, -16 * frame if frame <= 3 else 16 * (frame - 3))


def _reaches(blast: Thing, left: int, top: int, right: int, bottom: int) -> bool:
    return blast.near(max(left, min(blast.x, right)), max(top, min(blast.y, bottom)), BLAST_RADIUS)
