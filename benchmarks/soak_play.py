"""Seeded random play over every area, compiled and uncompiled: no exception, and the same fingerprints.

    python -m benchmarks.soak_play [STEPS]

Left to himself a random player dies near the entrance, so this one is given hearts and equipment, and is set
down beside one of the level's things every so often.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from hashlib import blake2b

from undercroft import Button, CaveGame
from undercroft.core.rng import Rng
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.play.items.item import take_up
from undercroft.games.caves.play.physics import fits

STEPS_PER_GAME, STEPS_PER_VISIT = 1500, 150
#: Each button's chance in a hundred of being held.
HABITS = {
    Button.LEFT: 35,
    Button.RIGHT: 35,
    Button.UP: 20,
    Button.DOWN: 20,
    Button.JUMP: 35,
    Button.ATTACK: 40,
    Button.RUN: 30,
    Button.BOMB: 2,
    Button.ROPE: 2,
    Button.ITEM: 2,
    Button.PAY: 10,
}
#: Depths, and a feature to force there.
VENUES = (
    *((1, ()), (2, "shop"), (3, "altar"), (3, "idol"), (4, "dark"), (2, "snake_pit")),
    *((5, "idol"), (6, "flooded"), (7, "black_market"), (8, "graveyard"), (6, "dark")),
    *((9, "moai"), (10, "alien_ship"), (11, "yeti_lair"), (12, "altar")),
    *((13, "idol"), (14, "sacrifice_pit"), (15, "city_of_gold"), (14, "dark"), (16, ())),
)
LOOSE_THINGS = [name for name, species in SPECIES.items() if species.weight and not species.hostile]


def random_buttons(rng: Rng) -> Iterator[int]:
    while True:
        held = sum(int(button) for button, percent in HABITS.items() if rng.chance(percent, 100))
        yield from [held] * rng.between(1, 12)


def visit_something(game: CaveGame, rng: Rng) -> None:
    world = game._world
    world.progress.hearts = world.progress.bombs = world.progress.ropes = 99
    world.progress.money += 20_000
    if sights := [it for it in world.things if not it.buried and fits(it, world.terrain, it.x, it.y)]:
        sight = rng.pick(sights)
        world.player.body.place(sight.x // 16 * 16 + 8, sight.y // 16 * 16 + 8)
        world.camera.centre_on(world.player.body)


def soak(steps: int) -> str:
    """A digest of the game's fingerprints along the way."""
    digest, number = blake2b(digest_size=8), 0
    while steps > 0:
        rng = Rng(number)
        depth, feature = VENUES[number * 7 % len(VENUES)]
        game, buttons = CaveGame.run(number, depth=depth, force=feature), random_buttons(rng)
        for step in range(min(steps, STEPS_PER_GAME)):
            if game.phase == "playing" and step % STEPS_PER_VISIT == 0:
                visit_something(game, rng)
                if not game.player.held and rng.one_in(2):
                    take_up(
                        game._world, game._world.spawn(rng.pick(LOOSE_THINGS), game.player.x, game.player.y)
                    )
                view = game.view()
                digest.update(f"{game.fingerprint} {view.things()} {view.hud} {view.lights()}".encode())
                game = game.copy()
            game.step(next(buttons))
            steps -= 1
            if game.phase in ("dead", "won"):
                break
        digest.update(game.fingerprint.encode())
        number += 1
    return f"{digest.hexdigest()} over {number} games"


def main() -> None:
    parser = argparse.ArgumentParser(description="Random play, compared between the two modes.")
    parser.add_argument("steps", type=int, nargs="?", default=2_000_000)
    parser.add_argument("--alone", action="store_true", help="play in this mode only")
    arguments = parser.parse_args()
    result = soak(arguments.steps)
    print(result)
    if not arguments.alone:
        command = [sys.executable, "-m", "benchmarks.soak_play", "--alone", str(arguments.steps)]
        uncompiled = subprocess.check_output(command, env={**os.environ, "UNDERCROFT_PURE": "1"}, text=True)
        print(uncompiled.strip(), "uncompiled")
        sys.exit(uncompiled.strip() != result)


if __name__ == "__main__":
    main()
