"""What all creatures share: how they touch, are stomped, take blows, lie stunned and die."""

from typing import Final

from undercroft.games.caves.play.creatures.parts import has_roof, side_of
from undercroft.games.caves.play.items.item import bounce_on_spring, bowl_over, scatter
from undercroft.games.caves.play.species import Behaviour, Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import (
    LAVA,
    ROCK,
    SPIKES,
    SPRING,
    WATER,
)
from undercroft.games.caves.play.world import World
from undercroft.platformer.motion import AIRBORNE

#: The blows that do nothing to a creature that is down, or that has only just taken one.
GLANCING: Final = ("whip", "blade", "stomp", "thrown", "arrow", "spear")
MISSILE_PAUSE: Final = 10
STEPS_PER_STOMP_POINT: Final = 16
STOMP_REBOUND: Final = 600


class Creature(Behaviour):
    #: Whether a stomp hurts it only by the length of the fall.
    thick_skulled = False
    #: Whether its touch throws the player. Under a low ceiling there is no room to.
    flings = False

    def touch(self, me: Thing, world: World) -> None:
        if me.is_limp():
            return
        body = world.player.body
        crown = me.top + 2 * me.half_height // 3 if me.species.stun else me.y
        if body.mode != AIRBORNE or body.swimming or body.stun or world.player.hand_y() >= crown:
            self.attack(me, world)
        elif body.vy >= 0:
            self.stomped(me, world)

    def attack(self, me: Thing, world: World) -> None:
        if self.flings and not has_roof(me, world):
            world.player.flung(world, me)
        else:
            world.player.touched(world, me)

    def stomped(self, me: Thing, world: World) -> None:
        player = world.player
        points, rest = divmod(player.body.fall_steps, STEPS_PER_STOMP_POINT)
        damage = points + (rest > 0 or not self.thick_skulled)
        if player.wears("spike_shoes"):
            damage *= 3
        player.body.knock(player.body.vx, -STOMP_REBOUND - player.body.vy // 5)
        self.hit(me, world, Blow("stomp", damage, -side_of(me, player.x)))

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if blow.means in me.species.immune or (blow.means in GLANCING and (me.is_limp() or me.guard)):
            return False
        if me.health > 0:
            self.wound(me, world, blow)
        if me.is_limp() and not me.held:
            me.vx = blow.direction * (600 if blow.means in ("blast", "bullet") else 200)
            me.vy = -600 if blow.means == "blast" else -300
        return True

    def wound(self, me: Thing, world: World, blow: Blow) -> None:
        me.health -= blow.damage
        me.guard = MISSILE_PAUSE if blow.means in ("thrown", "arrow") else me.species.pause
        world.emit("hit", me.x, me.y, me.kind)
        if me.health <= 0:
            self.die(me, world)
        else:
            self.reel(me, world, blow)

    def reel(self, me: Thing, world: World, blow: Blow) -> None:
        """It has lived through a blow."""
        me.stun = me.species.stun
        if me.stun:
            me.mode = ""
            me.gravity = me.species.gravity
            if me.species.bleeds:
                scatter(world, "blood", me)

    def die(self, me: Thing, world: World) -> None:
        me.health = me.stun = 0
        world.ledger.kills += (me.kind,)
        world.emit("kill", me.x, me.y, me.kind)
        for kind in (*me.species.drops, *("blood",) * 3 * me.species.bleeds):
            scatter(world, kind, me)
        if not me.species.leaves_body:
            world.remove(me)

    def perish(self, me: Thing, world: World) -> None:
        """Die, and leave no body."""
        if me.health > 0:
            self.die(me, world)
        world.remove(me)

    def hurtle(self, me: Thing, world: World) -> None:
        # A body that is only reeling from a blow is not a missile; one that was flung is.
        if abs(me.vx) > 200:
            bowl_over(me, world)

    def meet(self, me: Thing, world: World, hazard: int) -> None:
        if hazard == SPRING:
            bounce_on_spring(me, world)
        elif hazard in (ROCK, LAVA):
            self.perish(me, world)
        elif hazard in (SPIKES, WATER) and me.health > 0:
            me.vx = 0
            self.die(me, world)

    def pose(self, me: Thing) -> str:
        if me.is_limp():
            return "stunned" if me.health > 0 else "dead"
        if me.mode:
            return me.mode
        if not me.grounded and me.vy:
            return "jump"
        return "walk" if me.vx else "idle"
