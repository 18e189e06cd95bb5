# cython: annotation_typing=True, infer_types=True
"""The whip, and what the player can wield in its place."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Final

from undercroft.games.caves.play.digging import centre_of, destroy_tile
from undercroft.games.caves.play.items.item import Item
from undercroft.games.caves.play.items.missiles import PLAYER, fire_bullets
from undercroft.games.caves.play.species import Behaviour, Blow, Means
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import CREATURE, HITTABLE
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE
from undercroft.platformer.buttons import ATTACK, UP
from undercroft.platformer.flags import STICKY
from undercroft.platformer.motion import AIRBORNE, STANDING

SWING_STEPS: Final = 11
#: The swing strikes behind him up to the first of these steps, and ahead from the second.
BACKSWING, LASH = 3, 5


def start_swing(world: World, name: str) -> None:
    player = world.player
    player.swing = SWING_STEPS
    world.spawn(name, player.body.x, player.body.y)
    world.emit("whip", player.body.x, player.body.y, name)


@dataclass(frozen=True)
class Swing(Behaviour):
    """The stroke of a whip or blade. It deals its damage on every step of contact."""

    means: Means

    def act(self, me: Thing, world: World) -> None:
        body = world.player.body
        if body.stun or me.age > SWING_STEPS:
            world.remove(me)
            return
        in_front = me.age >= LASH
        me.mode, me.facing = "front" if in_front else "back", body.facing
        side = body.facing if in_front else -body.facing
        me.x, me.y = world.player.ahead(14 if in_front else -14), world.player.hand_y() + 1
        if BACKSWING < me.age < LASH:
            return
        for other in world.touching(me, HITTABLE):
            if not (other.held or other.gone):
                other.behaviour.hit(other, world, Blow(self.means, me.damage, side))
        if world.terrain.at(me.x // TILE, me.y // TILE) & STICKY and self.means == "blade":
            world.terrain.remove(me.x // TILE, me.y // TILE, STICKY)
            world.emit("break", me.x, me.y, "web")


class Weapon(Item):
    """Used in place of being thrown, and no more often than `delay` allows."""

    delay = 20

    def use(self, me: Thing, world: World) -> bool:
        if not me.reload:
            me.reload = self.delay
            self.fire(me, world)
        return True

    @abstractmethod
    def fire(self, me: Thing, world: World) -> None: ...


class Machete(Weapon):
    delay = SWING_STEPS

    def fire(self, me: Thing, world: World) -> None:
        start_swing(world, "slash")

    def pose(self, me: Thing) -> str:
        return "idle" if not me.reload else "back" if me.reload > SWING_STEPS - LASH + 1 else "front"


class Mattock(Machete):
    def fire(self, me: Thing, world: World) -> None:
        if world.player.body.mode == STANDING:
            world.player.swing = SWING_STEPS
            world.emit("whip", me.x, me.y, me.kind)
        else:
            me.reload = 0

    def act(self, me: Thing, world: World) -> None:
        if not (me.held and me.reload == SWING_STEPS - LASH):
            return
        x, y = world.player.ahead(14 * me.facing * world.player.facing), world.player.hand_y()
        victims = world.within(x - 6, y - 8, x + 6, y + 8, HITTABLE)
        blow = Blow("blade", 2, me.facing)
        if any(not other.held and other.behaviour.hit(other, world, blow) for other in victims):
            return
        column, row = x // TILE, y // TILE
        dug = destroy_tile(world, column, row if world.solid_at(x, y) else row + 1)
        if dug and world.rng.one_in(20):
            world.remove_with("break", me)


class Pistol(Weapon):
    def fire(self, me: Thing, world: World) -> None:
        fire_bullets(world, me, PLAYER, 1)


class Shotgun(Weapon):
    delay = 40

    def fire(self, me: Thing, world: World) -> None:
        fire_bullets(world, me, PLAYER, 6)
        body = world.player.body
        if body.mode in (STANDING, AIRBORNE):
            body.vx -= 300 * body.facing


class WebCannon(Weapon):
    def fire(self, me: Thing, world: World) -> None:
        world.spawn("web_ball", me.x, me.y, me.facing * world.rng.between(600, 800), -100)
        world.emit("shoot", me.x, me.y, me.kind)


class Sceptre(Weapon):
    delay = 40

    def fire(self, me: Thing, world: World) -> None:
        world.spawn("sceptre_wave", me.x, me.y, me.facing * 300).link = PLAYER
        world.emit("shoot", me.x, me.y, me.kind)


class Bow(Weapon):
    """`count` is the speed that the arrow would leave at. `link` is 1 once its arrows have been taken."""

    delay = 10
    ARROWS, SLOWEST, DRAW, FASTEST = 6, 100, 20, 1300

    def fire(self, me: Thing, world: World) -> None:
        if world.progress.arrows:
            me.mode, me.count = "drawn", self.SLOWEST - self.DRAW
        else:
            world.say("NO ARROWS LEFT!", timer=80)

    def carried_in(self, me: Thing, world: World) -> None:
        me.link = 1

    def act(self, me: Thing, world: World) -> None:
        if me.held and not (me.link or me.price):
            me.link = 1
            world.progress.gain("arrows", self.ARROWS)
        if me.mode != "drawn":
            return
        if me.held and world.player.buttons & ATTACK:
            me.count = min(me.count + self.DRAW, self.FASTEST)
            return
        me.mode = ""
        if me.held:
            world.progress.arrows -= 1
            world.spawn("arrow", me.x, me.y - 4, me.facing * me.count).grace = 10
            world.emit("shoot", me.x, me.y, me.kind)


class Teleporter(Weapon):
    delay = 10
    LIFT = 3

    def fire(self, me: Thing, world: World) -> None:
        body, level = world.player.body, world.level
        world.emit("teleport", body.x, body.y, "from")
        column, row, cells = body.x // TILE, world.player.hand_y() // TILE, world.rng.between(4, 8)
        if body.held & UP:
            row -= cells
        else:
            column += cells * body.facing
        column, row = max(1, min(column, level.width - 2)), max(1, row)
        for _ in range(self.LIFT):
            if world.solid_at(column * TILE + TILE // 2, row * TILE + TILE // 2) and row > 1:
                row -= 1
        x, y = centre_of(column, row)
        body.place(x, y + 7 - body.to_bottom)
        world.emit("teleport", x, y, "to")
        for other in world.within(x - 4, y - 4, x + 4, y + 4, CREATURE):
            other.behaviour.hit(other, world, Blow("wave", other.health, body.facing))
