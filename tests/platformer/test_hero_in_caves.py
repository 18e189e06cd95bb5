"""A hero meets all that a cave's ground can do to a player."""

import random

import pytest

import undercroft as uc
from tests.games.caves.play.scenes import drawn
from tests.platformer.heroes import random_hero
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.platformer.motion import STANDING

HERO = uc.Hero(jump_height=2, jump_distance=4)


def test_a_blow_throws_him_and_he_gets_up():
    terrain, body = starting_state(carrying(drawn("........ ........ ........ <......> ########"), HERO))
    x, y = body.x, body.y
    body.knock(0, -600)
    heights = []
    for _ in range(30):
        body.step(terrain, 0)
        heights.append(y - body.y)
    assert 18 <= max(heights) < 30
    body.knock(400, -300, 20)
    for _ in range(60):
        body.step(terrain, 0)
    assert (body.stun, body.mode, body.y) == (0, STANDING, y) and body.x > x + 16


def carrying(level, hero):
    return level.__replace__(rules=level.rules.__replace__(hero=hero))


@pytest.mark.parametrize("seed", range(8))
def test_any_buttons_in_any_area_play_the_same_after_a_restore(seed):
    chance = random.Random(seed)
    level = carrying(uc.generate("caves", seed, 1 + 2 * seed % 15), random_hero(seed, width=0.75, height=0.9))
    game = uc.CaveGame(level)
    presses = [held for _ in range(60) for held in [chance.getrandbits(12)] * 5]
    saved = game.save()
    prints = []
    for _ in range(2):
        game.restore(saved)
        for held in presses:
            game.step(held)
        prints.append(game.fingerprint)
    assert prints[0] == prints[1] != uc.CaveGame(level).fingerprint


@pytest.mark.parametrize(
    "scene",
    [
        "####### <.B...> ####.## #######",
        "#<### #_### #...> #####",
        "<............> ###.F.F..III##",
        "<..w..> #######",
    ],
    ids=["a push block", "thin ice", "falling platforms and ice", "a web"],
)
def test_a_proof_gets_him_past_the_caves_ground(scene):
    level = carrying(drawn(scene, w="web"), HERO)
    game = uc.PlatformGame(level)
    assert [game.step(held) for held in uc.prove(level).inputs][-1:] == ["won"]


def test_spikes_kill_only_one_who_falls_on_them():
    for scene, phase in (("<^^.. #####", "playing"), ("<.... #.... #^^^^ #####", "dead")):
        game = uc.PlatformGame(drawn(scene), HERO)
        assert [game.step(uc.Button.RIGHT) for _ in range(30)][-1] == phase
