"""Whether a cave's score foretells the failures of players that had no part in making it.

    python -m benchmarks.soak_difficulty learned|sticky [LEVELS] [TRIES]

Both play whole levels of the live game with four hearts. To fail is to die or to run out of time.
"""

import sys
from collections.abc import Callable, Sequence
from random import Random

import gymnasium
import numpy as np

import undercroft as uc
from examples import imitate_expert as imitation
from undercroft.games.caves.play.game import world_of
from undercroft.platformer.motion import AIRBORNE, FLIPPING
from undercroft.platformer.prove.prover import finish_from

#: Plays a level once, and says "won", "dead" or "playing".
Player = Callable[[uc.Level], str]

MOST_STEPS = 1500
FIRST_SEED = 2_000_000
#: The chance that a step's buttons are those of the step before.
STICKINESS = 0.25


def learned() -> Player:
    """The example's network, which has seen only the peaceful Mines."""
    rng, school = np.random.default_rng(0), imitation.make()
    features = imitation.Features(school)
    inputs, actions = imitation.watch_expert(school, features, 1000)
    network = imitation.Network(inputs.shape[1], rng)
    network.fit(inputs, actions, 5000)
    env = gymnasium.make("undercroft/Caves-v0", actions=imitation.MOVES, max_steps=MOST_STEPS).unwrapped

    def play(level: uc.Level) -> str:
        seen, info = env.reset(options={"level": level})
        over = late = False
        while not (over or late):
            seen, _, over, late, info = env.step(network.choose(features(seen)))
        return "won" if info["is_success"] else "dead" if over else "playing"

    return play


def sticky() -> Player:
    """His buttons stick. When he comes to rest off his plan, he plans anew over the bare terrain."""
    rng = Random(0)

    def play(level: uc.Level) -> str:
        game, held = uc.CaveGame(level), 0
        world, plan = world_of(game), list[tuple[int, int, int]]()
        while game.phase == "playing" and game.steps < MOST_STEPS:
            body = world.player.body
            is_lost = not plan or max(abs(plan[-1][1] - body.x), abs(plan[-1][2] - body.y)) > 12
            if is_lost and body.mode not in (AIRBORNE, FLIPPING) and not body.stun:
                terrain, twin, plan = world.terrain.copy(), body.copy(), []
                for buttons in finish_from(world.terrain.copy(), body.copy(), 0):
                    plan.append((buttons, twin.x, twin.y))
                    twin.step(terrain, buttons)
                plan = plan[::-1] or [(rng.choice((1, 2, 17, 18)), body.x, body.y)] * 30
            meant = plan.pop()[0] if plan else 0
            held = held if rng.random() < STICKINESS else meant
            game.step(held)
        return "won" if game.phase == "tally" else game.phase

    return play


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, with ties sharing their ranks."""
    ranks = [
        np.searchsorted(sorted(row), row, "left") + np.searchsorted(sorted(row), row, "right")
        for row in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def main(name: str, count: int = 60, tries: int = 8) -> None:
    play, deepest = (learned(), 4) if name == "learned" else (sticky(), 15)
    for kind in ("plain", "made to a difficulty"):
        levels = [
            uc.generate(
                "caves",
                FIRST_SEED + number,
                1 + number % deepest,
                difficulty=None if kind == "plain" else 0.1 + 0.8 * number / (count - 1),
            )
            for number in range(count)
        ]
        scores = [uc.rate(level).score for level in levels]
        ends = [[play(level) for _ in range(tries)] for level in levels]
        for what, bad in (("failures", {"dead", "playing"}), ("deaths", {"dead"})):
            shares = [sum(end in bad for end in each) / tries for each in ends]
            correlation = rank_correlation(scores, shares)
            print(f"{name}, {kind}: {np.mean(shares):.0%} {what}, correlation {correlation:.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
