"""The moments after a death. A game stops there, but a screen that froze would hide what killed him."""

from typing import Final

from undercroft.games.caves.play.entity_step import step_things
from undercroft.games.caves.play.game import CaveGame, world_of

#: Deaths that hold his body where it is.
PINNED: Final = ("spikes", "crushed", "mantrap", "abyss")


class Aftermath:
    """A copy of a lost game in which the world plays on round his body. It is only for show."""

    def __init__(self, lost: CaveGame) -> None:
        self.game = lost.copy()

    def step(self) -> None:
        world = world_of(self.game)
        player, body = world.player, world.player.body
        world.steps += 1
        world.events = []
        world.shaking = max(0, world.shaking - 1)
        if player.killed_by not in PINNED:
            body.stun = 2
            body.step(world.terrain, 0)
        # Creatures leave him alone while he is invincible, but he must not be drawn blinking.
        player.invincible = 1
        step_things(world, body)
        player.invincible = 0
        world.camera.follow(body)
        world.terrain.changed.clear()
