"""Stored games, which hold the rules of play still. One may be recorded again only if `RULES` rises.

Each of rules 1 is a generated level with more monsters and items put near the start, played for over 2,000
steps by a player with many hearts.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

import undercroft as uc
from undercroft.games.caves.play.catalogue import SPECIES
from undercroft.games.caves.style import CAVES

REPLAYS = Path(__file__).parents[1] / "fixtures" / "replays"
GAMES = sorted((REPLAYS / "rules-1").glob("*.replay"))
#: The state of each game's dice at its end, in the first release. Under later rules a replay checks only what
#: can be seen, which a draw that nothing comes to depend on gets past.
LAST_DICE = {
    "ice-alien-ship": 0x69F77E257AACBA7,
    "ice-yeti-lair": 0x2A228AC694EB4B97,
    "ice": 0x26BD052D28D9EA88,
    "jungle-altar": 0x20893260484E26DB,
    "jungle-flooded-graveyard": 0xEF0CD58ACB64E4EF,
    "jungle-flooded": 0xF4AF941AF5E881AB,
    "jungle-graveyard": 0xCBC5F56D3FDFC84A,
    "jungle-shop": 0xB3DDDFB3CB76C6B,
    "lair": 0xAB67C38DEBC9888A,
    "mines-altar": 0xAA78973A2C6FB3E,
    "mines-ghost": 0xFF8FDB6FC27A5C24,
    "mines-idol": 0x6E9C63FC133F5C7C,
    "mines-shop": 0x58233D0DF158502E,
    "temple-dark": 0x509025933963BBC8,
    "temple-sacrifice-pit": 0x6F947B99FEADEA8A,
}
CREATURES = [
    name for name, kind in CAVES.kinds.items() if kind.category in ("monster", "npc") and SPECIES[name].acts
]


@cache
def replay_in(path):
    return uc.load_replay(path)


def ends_with_the_same_dice(path):
    *_, game = replay_in(path).play()
    return game._world.rng.state == LAST_DICE[path.stem]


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
    assert ends_with_the_same_dice(path)


@pytest.mark.parametrize(("name", "steps"), [("own-hero", 193), ("platform-game", 56), ("locks", 26)])
def test_a_game_with_a_hero_or_locks_plays_out_as_it_did(name, steps):
    verdict = replay_in(REPLAYS / "rules-2" / f"{name}.replay").verify()
    assert (verdict.status, verdict.steps) == ("verified", steps), verdict.reason


def test_the_games_cover_every_area_with_shops_altars_bombs_and_the_boss():
    replays = [replay_in(path) for path in GAMES]
    assert {replay.levels[0].area for replay in replays} == {"mines", "jungle", "ice", "temple", "lair"}
    events = {event.name for replay in replays for game in replay.play() for event in game.events}
    assert events >= {"buy", "sacrifice", "explosion", "slam"}


@pytest.mark.parametrize("kind", CREATURES)
def test_one_more_random_draw_by_any_creature_is_caught(kind, monkeypatch):
    paths = first_sightings()[kind]
    act = SPECIES[kind].act

    def draw_and_act(me, world):
        world.rng.bits()
        act(me, world)

    monkeypatch.setitem(vars(SPECIES[kind]), "act", draw_and_act)
    assert any(not (replay_in(path).verify() and ends_with_the_same_dice(path)) for path in paths)
