"""The monsters of the Ice Caves."""

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.habits import Pacer, Stroller
from undercroft.games.caves.play.creatures.parts import (
    face_player,
    faces_player,
    near_player,
    over_player,
    pace,
)
from undercroft.games.caves.play.digging import cells_near, destroy_tile
from undercroft.games.caves.play.fixtures.blocks import loosen
from undercroft.games.caves.play.items.bombs import explode
from undercroft.games.caves.play.items.item import scatter
from undercroft.games.caves.play.items.treasure import BIG_GEMS
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE


class Yeti(Stroller):
    thick_skulled = flings = True

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means == "whip" and not me.is_limp():
            me.vx, me.vy = blow.direction * 100, -200
            return True
        return super().hit(me, world, blow)


class YetiKing(Creature):
    thick_skulled = True
    ROAR_STEPS, ROAR_RANGE = 20, 96

    def act(self, me: Thing, world: World) -> None:
        if me.timer:
            return
        me.mode = ""
        if not me.reload and faces_player(me, world, self.ROAR_RANGE, 32):
            me.mode, me.vx, me.timer = "attack", 0, self.ROAR_STEPS
            me.reload = world.rng.between(80, 120)
            self.roar(me, world)
        else:
            pace(me, world)

    def roar(self, me: Thing, world: World) -> None:
        world.emit("roar", me.x, me.y, me.kind)
        world.shake(self.ROAR_STEPS)
        for column, row in cells_near(world, me.x, me.y, self.ROAR_RANGE):
            tile = world.tile_name(column, row)
            if tile == "thin_ice":
                destroy_tile(world, column, row)
            elif tile == "ice" and row * TILE < me.top and self.shakes_loose(me, world, column, row):
                loosen(world, "ice_block", column, row)

    def shakes_loose(self, me: Thing, world: World, column: int, row: int) -> bool:
        x = column * TILE + TILE // 2
        over_his_head = abs(x - me.x) < 2 * TILE
        return not (over_his_head or world.solid_at(x, (row + 1) * TILE)) and world.rng.one_in(2)

    def attack(self, me: Thing, world: World) -> None:
        if not world.level.rules.classic:
            super().attack(me, world)

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        for _ in range(4):
            shoes = world.rng.one_in(12)
            scatter(world, "spike_shoes" if shoes else world.rng.pick(("sapphire", "rope_pile")), me)


class Ufo(Creature):
    HEIGHT, RANGE = 48, 160

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        if not near_player(me, world, self.RANGE):
            me.vx = me.vy = 0
            return
        too_high = player.y - self.HEIGHT - me.y
        me.vy = 0 if abs(too_high) < 4 else 2 * me.speed * (1 if too_high > 0 else -1)
        if me.blocked:
            me.facing, me.timer = -me.blocked, 30
        elif not me.timer and abs(player.x - me.x) > 32:
            face_player(me, world)
        me.vx = me.facing * me.speed
        if not me.reload and over_player(me, world, 8, self.RANGE):
            me.reload = 60
            world.spawn("ufo_shot", me.x, me.bottom, 0, 100).link = me.id
            world.emit("shoot", me.x, me.y, me.kind)

    def wound(self, me: Thing, world: World, blow: Blow) -> None:
        super().wound(me, world, blow)
        if me.health <= 0 and blow.means in ("thrown", "arrow"):
            explode(me, world)
            if world.rng.one_in(3):
                # He bails out clear of the blast.
                world.spawn("alien", me.x, me.y, 0, -600).guard = 20

    def lie(self, me: Thing, world: World) -> None:
        if me.impact or me.grounded:
            explode(me, world)

    def pose(self, me: Thing) -> str:
        return "dead" if me.is_limp() else "fly"


class Alien(Pacer):
    def act(self, me: Thing, world: World) -> None:
        if me.grounded:
            me.mode = ""
            super().act(me, world)
        elif me.vy > 100:
            me.mode, me.vx, me.vy = "parachute", 0, 40

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        return not me.guard and super().hit(me, world, blow)


class AlienBoss(Creature):
    def act(self, me: Thing, world: World) -> None:
        face_player(me, world)
        if not me.reload and near_player(me, world, 96):
            me.reload, me.timer = 100, 15
            world.spawn("psychic_wave", me.x, me.y).link = me.id
            world.emit("shoot", me.x, me.y, me.kind)
        me.mode = "attack" if me.timer else ""

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        for _ in range(4):
            scatter(world, world.rng.pick(BIG_GEMS), me)
        for emitter in world.all_of("force_field"):
            world.remove(emitter)
