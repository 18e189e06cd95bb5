"""Games to record, and replays to tamper with."""

import json
import random
from functools import cache
from pathlib import Path

import undercroft as uc
from tests.games.caves.play.scenes import ATTACK, RIGHT, UP, drawn
from undercroft.formats.replay.lines import sealed
from undercroft.formats.replay.transcript import transcribe
from undercroft.games.caves.play.sources import Chain
from undercroft.model.frozen import FrozenDict

FIXTURES = Path(__file__).parents[2] / "fixtures" / "replays"


def hall(name, following=""):
    """A short way to the exit, under a snake that is shut in."""
    properties = FrozenDict(name=name, next=following)
    return drawn("..s... ###### <.g.>#", {"properties": properties}, s="snake", g="gold_bar")


def chain():
    return uc.CaveGame(hall("FIRST", "SECOND"), source=Chain({"SECOND": hall("SECOND")}.get))


def through_the_halls(game):
    while game.phase != "won":
        yield RIGHT | UP if game.phase == "playing" else ATTACK * (game.steps % 2)


def by_the_proofs(game, levels):
    """Inputs that finish this many levels of a peaceful run or a walk, each chosen as the game gets there."""
    for _ in range(levels):
        yield from uc.prove(game.level).inputs
        while game.phase == "tally":
            yield ATTACK * (game.steps % 2)


def at_random(seed, steps, choices):
    chance = random.Random(seed)
    held = [chance.randrange(choices) for _ in range(steps)]
    return [held[step - step % 4] for step in range(steps)]


@cache
def sample(style):
    """A small replay that crosses from one level to the next."""
    game = chain() if style == "caves" else uc.DungeonWalk.run(5, size=5)
    return transcribe(game, through_the_halls(game) if style == "caves" else _to_the_next_floor(game))


def _to_the_next_floor(walk):
    yield from by_the_proofs(walk, 1)
    yield uc.Move.SEARCH


def forged(data, change):
    """The replay with its lines' fields changed in place, and sealed again."""
    lines = [json.loads(line) for line in data.splitlines()]
    change(lines)
    texts, seal = [], ""
    for line in lines:
        line.pop("seal", None)
        text, seal = sealed(line, seal)
        texts.append(text)
    return "\n".join(texts).encode()
