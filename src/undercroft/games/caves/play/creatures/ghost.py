"""The Ghost, and the clock that calls it."""

from typing import Final

from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.creatures.parts import head_for_player
from undercroft.games.caves.play.items.treasure import BIG_GEMS
from undercroft.games.caves.play.species import Behaviour
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.model.parts import TILE

WARNING_STEP: Final = 4000
ARRIVAL_STEP: Final = 5000


def summon_ghost(world: World) -> None:
    """Bring it in from just outside the view, unless it is here already."""
    if world.peaceful or world.all_of("ghost"):
        return
    from_the_right = world.player.x > world.level.width * TILE // 2
    x = world.camera.x + (VIEW_WIDTH + TILE if from_the_right else -TILE)
    ghost = world.spawn("ghost", x, world.camera.y + VIEW_HEIGHT // 2)
    world.emit("ghost", ghost.x, ghost.y, "arrival")


def keep_ghost_time(world: World) -> None:
    """Warn of the Ghost or bring it, if this is the step for either."""
    if not world.level.rules.timed or world.peaceful or world.player.wears("hedjet"):
        return
    if world.steps == WARNING_STEP:
        world.say("THE AIR TURNS COLD...", "SOMETHING IS COMING. LEAVE!")
        world.emit("ghost", world.player.x, world.player.y, "warning")
    elif world.steps == ARRIVAL_STEP:
        summon_ghost(world)


class Ghost(Behaviour):
    def act(self, me: Thing, world: World) -> None:
        head_for_player(me, world, me.speed)
        for name in BIG_GEMS:
            for gem in world.all_of(name):
                if gem.overlaps(me.left, me.top, me.right, me.bottom):
                    world.remove(gem)
                    world.spawn("diamond", gem.x, gem.y).buried = gem.buried

    def touch(self, me: Thing, world: World) -> None:
        if not world.player.invincible:
            world.player.kill(world, me.kind)
            world.remove(me)

    def pose(self, me: Thing) -> str:
        return "fly"
