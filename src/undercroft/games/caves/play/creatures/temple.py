"""The monsters of the Temple."""

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.habits import Charger
from undercroft.games.caves.play.creatures.parts import faces_player, has_roof, march, pace, side_of
from undercroft.games.caves.play.items.item import scatter
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, ITEM
from undercroft.games.caves.play.world import World


class Hawkman(Charger):
    flings = True

    def charge(self, me: Thing, world: World) -> None:
        super().charge(me, world)
        if me.grounded and not me.reload and not has_roof(me, world):
            me.vy, me.reload = -600, world.rng.between(20, 60)


class TombLord(Creature):
    FLIES, FIRST_WAIT = 12, 100

    def start(self, me: Thing, world: World) -> None:
        # He may stand in sight of the entrance, and his flies would kill before the player could move.
        me.reload = self.FIRST_WAIT

    def act(self, me: Thing, world: World) -> None:
        if me.timer:
            if me.timer % 2:
                self.spit(me, world)
        elif not me.reload and faces_player(me, world, 160, 32):
            me.mode, me.vx, me.timer = "attack", 0, 2 * self.FLIES
            me.reload = world.rng.between(80, 120)
            world.emit("spit", me.x, me.y, me.kind)
        else:
            me.mode = ""
            pace(me, world)

    def spit(self, me: Thing, world: World) -> None:
        across, down = me.facing * world.rng.between(300, 500), world.rng.between(-100, 200)
        world.spawn("fly", me.x + me.facing * 8, me.y - 4, across, down).link = me.id

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        below_the_head = blow.means == "whip" and world.player.y > me.y
        return not below_the_head and super().hit(me, world, blow)

    def die(self, me: Thing, world: World) -> None:
        super().die(me, world)
        if me.properties.get("sceptre"):
            scatter(world, "sceptre", me)


class MagmaMan(Creature):
    LIFE, BURN_STUN = 200, 20

    def act(self, me: Thing, world: World) -> None:
        march(me, me.speed)
        for other in world.touching(me, CREATURE | ITEM):
            other.behaviour.hit(other, world, Blow("fire", 2, side_of(me, other.x)))
        if me.age >= self.LIFE:
            world.remove_with("douse", me)

    def touch(self, me: Thing, world: World) -> None:
        world.player.touched(world, me, me.damage, self.BURN_STUN)

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means != "blast" or me.age < 15:
            return False
        world.remove(me)
        for direction in (-1, 1):
            world.spawn("magma_blob", me.x, me.y, direction * 200, -400)
        return True
