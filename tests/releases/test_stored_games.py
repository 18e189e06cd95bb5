"""Long games of the first release, which hold the rules of play still.

Each is a generated level with more monsters and items put near the start, played for over 2,000 steps by a
player with many hearts. A game may be recorded again only together with a rise in `RULES`.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import undercroft as uc
from undercroft.content.pack import builtin_pack
from undercroft.sim.caves.catalogue import SPECIES

GAMES = sorted((Path(__file__).parents[1] / "fixtures" / "replays" / "rules-1").glob("*.replay"))
CREATURES = [
    name
    for name, kind in builtin_pack().kinds("caves").items()
    if kind.category in ("monster", "npc") and SPECIES[name].acts
]


@cache
def replay_in(path):
    return uc.load_replay(path)


@cache
def first_sightings():
    """For each kind, the games in which it comes near the player, soonest first."""
    sightings = defaultdict(dict)
    for path in GAMES:
        for game in replay_in(path).play():
            for kind, *_ in game.nearby():
                sightings[kind].setdefault(path, game.steps)
    return {kind: sorted(steps, key=steps.get) for kind, steps in sightings.items()}


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_stored_game_plays_out_as_it_did(path):
    verdict = replay_in(path).verify()
    assert verdict.status == "verified", verdict.reason
    assert verdict.steps >= 2000


def test_the_games_cover_every_area_with_shops_altars_bombs_and_the_boss():
    replays = [replay_in(path) for path in GAMES]
    assert {replay.levels[0].area for replay in replays} == {"mines", "jungle", "ice", "temple", "lair"}
    events = {event.name for replay in replays for game in replay.play() for event in game.events}
    assert events >= {"buy", "sacrifice", "explosion", "slam"}


@pytest.mark.parametrize("kind", CREATURES)
def test_one_more_random_draw_by_any_creature_is_caught(kind, monkeypatch):
    paths = first_sightings()[kind]
    behaviour = type(SPECIES[kind].behaviour)
    act = behaviour.act

    def draw_and_act(self, me, world):
        if me.species.name == kind:
            world.rng.bits()
        act(self, me, world)

    monkeypatch.setattr(behaviour, "act", draw_and_act)
    assert any(replay_in(path).verify().status == "differs" for path in paths)
