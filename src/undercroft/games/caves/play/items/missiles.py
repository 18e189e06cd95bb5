"""What is shot, spat or thrown to hurt: rocks, arrows, bullets, waves, flies and magma."""

from dataclasses import dataclass
from typing import Final

from undercroft.games.caves.play.digging import destroy_tile
from undercroft.games.caves.play.items.item import Item, bowl_over, take_up
from undercroft.games.caves.play.species import Behaviour, Blow, Means
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, STILL, TUMBLE
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.flags import CLINGABLE, SOLID, STICKY

#: The `link` of whatever the player has fired.
PLAYER: Final = -1
LONGEST_FLIGHT: Final = 150


def fire_bullets(world: World, gun: Thing, shooter: int, count: int) -> None:
    world.emit("shoot", gun.x + gun.facing * 8, gun.y, "shotgun" if count > 1 else "pistol")
    for _ in range(count):
        spread = world.rng.between(-100, 100) if count > 1 else 0
        world.spawn("bullet", gun.x, gun.y, gun.facing * world.rng.between(600, 800), spread).link = shooter


def heading(me: Thing) -> int:
    return -1 if me.vx < 0 else 1


class Rock(Item):
    DANGEROUS = 400

    def touch(self, me: Thing, world: World) -> None:
        player = world.player
        if abs(me.vx) <= self.DANGEROUS or me.grace or world.peaceful:
            return
        if player.wears("mitt") and not (player.held or player.body.stun):
            take_up(world, me)
        else:
            player.struck(world, me, heading(me))
            me.vx, me.grace = -me.vx // 4, 10


class Arrow(Item):
    DANGEROUS, STICKS = 300, 600

    def act(self, me: Thing, world: World) -> None:
        if me.blocked and me.impact > self.STICKS:
            me.mode, me.motion, me.facing, me.vx, me.vy = "stuck", STILL, me.blocked, 0, 0
            me.home_x, me.home_y = (me.x + me.facing * (me.half_width + 1)) // TILE, me.y // TILE
            me.count = world.terrain.at(me.home_x, me.home_y) & CLINGABLE
            world.terrain.add(me.home_x, me.home_y, CLINGABLE)
        elif me.mode == "stuck" and (me.motion != STILL or not world.solid_at(me.x + me.facing * 5, me.y)):
            me.mode, me.motion = "", TUMBLE
            if not me.count:
                world.terrain.remove(me.home_x, me.home_y, CLINGABLE)

    def hurtle(self, me: Thing, world: World) -> None:
        if bowl_over(me, world, "arrow"):
            world.remove(me)

    def touch(self, me: Thing, world: World) -> None:
        bow = world.held()
        if abs(me.vx) > self.DANGEROUS:
            if not (me.grace or world.peaceful):
                world.player.struck(world, me, heading(me))
                world.remove(me)
        elif bow is not None and bow.species.name == "bow" and not (me.grace or me.mode):
            world.remove(me)
            world.progress.gain("arrows", 1)
            world.emit("collect", me.x, me.y, me.kind)


@dataclass(frozen=True)
class Missile(Behaviour):
    """Spent on the first wall or body that it meets. `link` is whoever fired it."""

    means: Means
    #: What it deals to creatures. What it takes from the player is its species' figure.
    damage: int
    victims: int = CREATURE
    life: int = LONGEST_FLIGHT

    def act(self, me: Thing, world: World) -> None:
        if self.strike(me, world) or me.impact or me.age >= self.life:
            self.spend(me, world)

    def strike(self, me: Thing, world: World) -> bool:
        blow = Blow(self.means, self.damage, heading(me))
        return any(
            other.id != me.link and not other.held and other.behaviour.hit(other, world, blow)
            for other in world.touching(me, self.victims)
        )

    def touch(self, me: Thing, world: World) -> None:
        if me.link != PLAYER:
            world.player.struck(world, me, heading(me))
            self.spend(me, world)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        self.spend(me, world)

    def spend(self, me: Thing, world: World) -> None:
        world.remove_with("break", me)


class UfoShot(Missile):
    def act(self, me: Thing, world: World) -> None:
        if me.grounded:
            destroy_tile(world, me.x // TILE, me.bottom // TILE)
        super().act(me, world)


class PsychicWave(Missile):
    def act(self, me: Thing, world: World) -> None:
        me.head_for(world.player.x, world.player.y, me.speed)
        super().act(me, world)


class SceptreWave(Missile):
    RANGE = 160

    def act(self, me: Thing, world: World) -> None:
        reach = self.RANGE
        around = world.within(me.x - reach, me.y - reach, me.x + reach, me.y + reach, CREATURE)
        if prey := [other for other in around if other.species.hostile and other.health > 0]:
            nearest = min(prey, key=lambda other: (other.x - me.x) ** 2 + (other.y - me.y) ** 2)
            me.head_for(nearest.x, nearest.y, me.speed)
        self.strike(me, world)
        if me.age >= self.life:
            self.spend(me, world)


@dataclass(frozen=True)
class Hatching(Missile):
    """Turns into one of these kinds where it lands."""

    means: Means = "fire"
    damage: int = 0
    kinds: tuple[str, ...] = ()

    def act(self, me: Thing, world: World) -> None:
        if me.grounded or me.age >= self.life:
            self.spend(me, world)
        if me.grounded and self.kinds:
            world.spawn(world.rng.pick(self.kinds), me.x, me.bottom - 8)

    def touch(self, me: Thing, world: World) -> None:
        if me.damage:
            world.player.touched(world, me, me.damage, me.species.stun)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        if me.vy > 0:
            world.remove(me)


class WebBall(Behaviour):
    FLIGHT, LIFE = 20, 400

    def act(self, me: Thing, world: World) -> None:
        column, row = me.x // TILE, me.y // TILE
        if me.motion == STILL:
            if not me.timer:
                world.remove(me)
                world.terrain.remove(column, row, STICKY)
        elif me.impact or me.age >= self.FLIGHT or (me.age > 3 and self.has_caught(me, world)):
            me.mode, me.motion, me.vx, me.vy, me.timer = "spun", STILL, 0, 0, self.LIFE
            if world.terrain.at(column, row) & (STICKY | SOLID):
                world.remove(me)
            else:
                world.terrain.add(column, row, STICKY)

    def has_caught(self, me: Thing, world: World) -> bool:
        return any("spider" not in other.species.name for other in world.touching(me, CREATURE))
