"""Imperfect players of whole levels of the live cave game. They share no code with the rating."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat
from random import Random
from typing import Any

import gymnasium
import numpy as np

import undercroft as uc
from examples import imitate_expert as imitation
from undercroft.games.caves.live.proofs import prove_level
from undercroft.games.caves.play.game import world_of
from undercroft.platformer.buttons import ATTACK, JUMP, LEFT, RIGHT
from undercroft.platformer.motion import AIRBORNE, FLIPPING
from undercroft.platformer.prove.prover import finish_from

#: Plays a level so many times. Each ends "won", "dead" or, if his time runs out, "playing".
Player = Callable[[uc.Level, int], list[str]]
#: Each step's buttons, and where he expects to be when he presses them.
Plan = list[tuple[int, int, int]]
Planner = Callable[[uc.CaveGame], Iterator[tuple[int, int, int]]]
#: What he does press, from what he means to and what he last did. It may take several steps.
Hands = Callable[[uc.CaveGame, Random, int, int], Sequence[int]]

MOST_STEPS = 1500
#: In pixels: this far from his plan, he makes another.
ASTRAY = 12
#: In steps: what the wary player may search each time.
FORESIGHT = 4000
#: In pixels, across and down: the brawler whips at a monster this near.
WHIP_RANGE = 40, 16
ANY_MOVE = (0, LEFT, RIGHT, LEFT | JUMP, RIGHT | JUMP)


def learned() -> Player:
    """The example's network, which has seen only the peaceful Mines."""
    rng, school = np.random.default_rng(0), imitation.make()
    features = imitation.Features(school)
    inputs, actions = imitation.watch_expert(school, features, 1000)
    network = imitation.Network(inputs.shape[1], rng)
    network.fit(inputs, actions, 5000)
    return partial(_play_together, features, network, [])


def _play_together(
    features: imitation.Features, network: imitation.Network, envs: list[Any], level: uc.Level, tries: int
) -> list[str]:
    """The tries go side by side, since the network answers many as fast as one."""
    while len(envs) < tries:
        made = gymnasium.make("undercroft/Caves-v0", actions=imitation.MOVES, max_steps=MOST_STEPS)
        envs.append(made.unwrapped)
    seen = {number: envs[number].reset(options={"level": level})[0] for number in range(tries)}
    ends = [""] * tries
    while seen:
        logits = network.forward(np.array([features(each) for each in seen.values()]))[-1]
        actions = np.argmax(logits + network.rng.gumbel(size=logits.shape), 1).tolist()
        for number, action in zip(list(seen), actions, strict=True):
            seen[number], _, over, late, info = envs[number].step(action)
            if over or late:
                ends[number] = "won" if info["is_success"] else "dead" if over else "playing"
                del seen[number]
    return ends


def sticky() -> Player:
    """He plans over the bare terrain, and one step in four repeats his last buttons."""
    return _follower(_over_terrain, _sticking)


def erratic() -> Player:
    """He plans over the bare terrain, and about once a second does anything at all for a moment."""
    return _follower(_over_terrain, _straying)


def wary() -> Player:
    """He plans with the live search, so he waits, dodges and whips. His buttons stick too."""
    return _follower(_among_monsters, _sticking)


def brawler() -> Player:
    """He plans over the bare terrain and whips what comes near. Now and then he freezes, buttons down."""
    return _follower(_over_terrain, _brawling)


def _brawling(game: uc.CaveGame, rng: Random, meant: int, held: int) -> Sequence[int]:
    if rng.random() < 1 / 20:
        return [held] * rng.randint(2, 8)
    is_beset = any(category == "monster" for _, category, _, _ in game.nearby(*WHIP_RANGE))
    return [meant | ATTACK if is_beset and not held & ATTACK else meant]


def _sticking(game: uc.CaveGame, rng: Random, meant: int, held: int) -> Sequence[int]:
    return [held if rng.random() < 1 / 4 else meant]


def _straying(game: uc.CaveGame, rng: Random, meant: int, held: int) -> Sequence[int]:
    return [rng.choice(ANY_MOVE)] * rng.randint(3, 15) if rng.random() < 1 / 30 else [meant]


def _over_terrain(game: uc.CaveGame) -> Iterator[tuple[int, int, int]]:
    world = world_of(game)
    terrain, body = world.terrain.copy(), world.player.body.copy()
    for buttons in finish_from(terrain, body, 0):
        yield buttons, body.x, body.y
        body.step(terrain, buttons)


def _among_monsters(game: uc.CaveGame) -> Iterator[tuple[int, int, int]]:
    proof = prove_level(game, FORESIGHT)
    yield from ((int(buttons), *place) for buttons, place in zip(proof.inputs, proof.trail, strict=False))
    if not proof.inputs:
        yield from _over_terrain(game)


def _follower(planner: Planner, hands: Hands) -> Player:
    rng = Random(0)
    return lambda level, tries: [_follow(planner, hands, rng, level) for _ in range(tries)]


def _follow(planner: Planner, hands: Hands, rng: Random, level: uc.Level) -> str:
    """When he comes to rest off his plan he makes another, or failing that, moves at random for a second."""
    game, held, plan = uc.CaveGame(level), 0, Plan()
    body = world_of(game).player.body
    while game.phase == "playing" and game.steps < MOST_STEPS:
        is_lost = not plan or max(abs(plan[-1][1] - body.x), abs(plan[-1][2] - body.y)) > ASTRAY
        if is_lost and body.mode not in (AIRBORNE, FLIPPING) and not body.stun:
            plan = list(planner(game))[::-1] or list(repeat((rng.choice(ANY_MOVE[1:]), body.x, body.y), 30))
        meant = plan.pop()[0] if plan else 0
        for held in hands(game, rng, meant, held):  # noqa: B020 - the last is what he holds
            if game.phase == "playing":
                game.step(held)
    return "won" if game.phase == "tally" else game.phase
