# cython: annotation_typing=True, infer_types=True
"""Ropes: thrown up or let down, they unroll into cells that can be climbed."""

from typing import Final

from undercroft.games.caves.play.digging import centre_of
from undercroft.games.caves.play.items.item import Item
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS, LAVA, SCENERY, STILL, WALK
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.flags import CLIMBABLE, SOLID

THROW_SPEED: Final = 1200
LENGTH: Final = 8
STEPS_PER_CELL: Final = 2


def throw_rope(world: World) -> None:
    body = world.player.body
    ahead = world.player.ahead(TILE)
    if not world.progress.ropes:
        return
    if body.crouching and not world.solid_at(ahead, world.player.hand_y()):
        _anchor(world.spawn("rope", ahead, world.player.hand_y()), world)
    elif not (body.crouching or world.solid_at(body.x, body.y - body.to_top - 1)):
        rope = world.spawn("rope", body.x, body.y, 0, -THROW_SPEED)
        rope.mode, rope.motion, rope.role, rope.wake, rope.minds = "fly", WALK, SCENERY, ALWAYS, LAVA
        rope.x = body.x // TILE * TILE + TILE // 2
        world.emit("throw", rope.x, rope.y, rope.kind)
    else:
        return
    world.progress.ropes -= 1


def _anchor(rope: Thing, world: World) -> None:
    rope.x, rope.y = centre_of(rope.x // TILE, rope.y // TILE)
    rope.mode, rope.motion, rope.role, rope.wake = "hang", STILL, SCENERY, ALWAYS
    rope.vx = rope.vy = 0
    world.emit("rope", rope.x, rope.y)


class Rope(Item):
    """`count` is the cells that it has unrolled. One that lies loose can be pocketed again."""

    def act(self, me: Thing, world: World) -> None:
        if me.mode == "fly" and me.vy >= 0:
            _anchor(me, world)
        elif me.mode == "hang" and me.count >= LENGTH:
            me.acts = False
        elif me.mode == "hang" and not me.timer:
            self.unroll(me, world)

    def unroll(self, me: Thing, world: World) -> None:
        column, row = me.x // TILE, me.y // TILE + me.count
        x, y = centre_of(column, row)
        me.count, me.timer = me.count + 1, STEPS_PER_CELL
        if world.lava_at(x, y):
            self.burn(me, world)
        elif world.terrain.at(column, row) & SOLID or row >= world.terrain.height:
            me.count = LENGTH
        elif not world.climbable_at(x, y):
            world.terrain.add(column, row, CLIMBABLE)
            world.spawn("rope_piece", x, y).owner = me.id

    def burn(self, me: Thing, world: World) -> None:
        for piece in (me, *world.owned_by(me.id)):
            world.remove(piece)
            world.emit("douse", piece.x, piece.y, me.kind)
            if piece is not me:
                world.terrain.remove(piece.x // TILE, piece.y // TILE, CLIMBABLE)

    def lift(self, me: Thing, world: World) -> None:
        world.remove(me)
        world.progress.gain("ropes", 1)
