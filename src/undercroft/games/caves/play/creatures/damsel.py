# cython: annotation_typing=True, infer_types=True
"""The damsel."""

from typing import Final

from undercroft.games.caves.play.creatures.creature import Creature
from undercroft.games.caves.play.creatures.parts import march
from undercroft.games.caves.play.crime import ACCIDENTS, commit_crime
from undercroft.games.caves.play.species import Blow
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World

CALL_EVERY: Final = 200
CALL_STEPS: Final = 20


class Damsel(Creature):
    """She waits until she is moved or hurt, and runs from then on."""

    def start(self, me: Thing, world: World) -> None:
        me.reload = CALL_EVERY

    def act(self, me: Thing, world: World) -> None:
        if me.held:
            return
        if world.exit_at(me.x, me.y):
            self.deliver(me, world)
        elif me.mode == "run":
            march(me, me.speed)
        elif me.vy > 200 and not me.guard:
            me.stun, me.mode = me.species.stun, "run"
        elif me.grounded:
            me.vx = 0
            self.call_for_help(me, world)

    def call_for_help(self, me: Thing, world: World) -> None:
        if not (me.reload or me.price):
            me.reload, me.timer = CALL_EVERY, CALL_STEPS
            world.emit("call", me.x, me.y, me.kind)
        me.mode = "call" if me.timer else ""

    def deliver(self, me: Thing, world: World) -> None:
        if me.health > 0:
            world.remove(me)
            world.progress.damsels_saved += 1
            world.ledger.loot += ("damsel",)
            world.emit("saved", me.x, me.y, me.kind)

    def thrown(self, me: Thing, world: World) -> None:
        if me.health > 0:
            me.stun, me.mode = me.species.stun, "" if me.price else "run"

    def touch(self, me: Thing, world: World) -> None:
        """She neither hurts the player nor is stomped by him."""

    def hit(self, me: Thing, world: World, blow: Blow) -> bool:
        if me.held and blow.means != "blast":
            return False
        if me.price and blow.means not in ACCIDENTS:
            commit_crime(world, "HANDS OFF MY STAFF!")
        if blow.means != "whip":
            return super().hit(me, world, blow)
        if me.grounded and not me.is_limp():
            me.vy, me.guard = -200, 10
        return True

    def reel(self, me: Thing, world: World, blow: Blow) -> None:
        super().reel(me, world, blow)
        me.mode = "run"
