"""The opening of a generated level, in which nothing sets on a player who has not yet stirred.

The start rule keeps monsters out of the first room, but a door may stand at that room's edge, in reach of
the next one's.
"""

from typing import Final

from undercroft.games.caves.play.creatures.habits import Charger
from undercroft.games.caves.play.species import Behaviour
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS
from undercroft.games.caves.play.world import World
from undercroft.platformer.buttons import ATTACK

#: In pixels: what is this near the player waits. So does a charger this nearly level with him, at any range.
NEAR, NEARLY_LEVEL = 144, 64
#: A `wake` that puts a thing out of view wherever it is.
_NEVER: Final = -ALWAYS


def hold_back_threats(world: World) -> None:
    """Keep still, until the player stirs, whatever could get at him in his first seconds."""
    player = world.player
    if not world.level.rules.threats_wait or world.peaceful:
        return
    threats = [thing for thing in world.things if _is_threat(thing, player.x, player.y)]
    for thing in threats:
        thing.wake = _NEVER
    if threats:
        world.spawn("opening", player.x, player.y)


def _is_threat(thing: Thing, x: int, y: int) -> bool:
    species = thing.species
    if thing.buried or not (species.hostile or species.name == "smash_trap"):
        return False
    charges = isinstance(species.behaviour, Charger) and abs(thing.y - y) <= NEARLY_LEVEL
    return charges or thing.near(x, y, NEAR)


class Opening(Behaviour):
    """It lies where the player began. `count` is the action buttons that he held a step ago."""

    def start(self, me: Thing, world: World) -> None:
        # The press that left the screen between levels may still be held.
        me.count = ATTACK

    def act(self, me: Thing, world: World) -> None:
        player = world.player
        pressed, me.count = player.buttons & ~me.count, player.buttons
        if pressed or player.swing or (player.x, player.y) != (me.x, me.y):
            world.remove(me)
            for thing in world.things:
                if thing.wake == _NEVER:
                    world.notice(thing).wake = thing.species.wake
