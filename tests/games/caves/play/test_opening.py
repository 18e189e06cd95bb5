"""Nothing sets on a player who has only just come in."""

import pytest

import undercroft as uc
from tests.games.caves.play.scenes import ATTACK, LEFT, RIGHT, Play, scene, seeded
from undercroft.model.versions import GENERATOR

GENERATED = seeded(1, generator=GENERATOR)
#: Seeds and depths with a monster or a smash trap in reach of the entrance.
AMBUSHES = {
    "hawkman": (65, 14),
    "far hawkman": (143, 14),
    "frog": (230, 5),
    "vampire": (333, 6),
    "smash trap": (60, 14),
    "skeleton": (211, 12),
    "bat": (429, 3),
    "giant spider": (273, 1),
    "ufo": (81, 11),
    "worshippers": (3, 16),
}


def is_left_alone(level, steps):
    play = Play(uc.CaveGame(level))
    start = play.player.x, play.player.y, play.player.hearts
    return (play.wait(steps).player.x, play.player.y, play.player.hearts) == start


@pytest.mark.parametrize(("seed", "depth"), AMBUSHES.values(), ids=AMBUSHES)
def test_what_is_in_reach_of_the_entrance_waits(seed, depth):
    assert is_left_alone(uc.generate("caves", seed, depth), 150)


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_stands_still_is_safe_for_three_seconds_at_every_depth(seed):
    assert [level for level in uc.generate_run("caves", seed) if not is_left_alone(level, 90)] == []


@pytest.mark.parametrize("button", [LEFT, ATTACK, uc.Button.ROPE])
def test_the_wait_ends_when_he_stirs(button):
    play = scene("........ .<....b. ########", GENERATED, b="caveman")
    x = play.the("caveman").x
    assert play.wait(200).the("caveman").x == x
    play.hold(button, 4).until(lambda: play.player.hearts < 4, limit=300)


@pytest.mark.parametrize("fields", [{}, seeded(1, generator=1)], ids=["drawn", "first generator"])
def test_other_levels_have_no_wait(fields):
    assert not is_left_alone(scene(".<....b. ########", fields, b="caveman").game.level, 200)


@pytest.mark.parametrize("seed", range(5))
def test_the_worshippers_stand_until_olmec_wakes_and_then_charge(seed):
    play = Play(uc.CaveGame(uc.generate("caves", seed, 16))).hold(RIGHT, 5)
    flock = [*play.all("caveman"), play.the("hawkman")]
    places = [it.x for it in flock]
    assert play.wait(300).player.hearts == 4 and [it.x for it in flock] == places
    play.until(lambda: play.happened("roar"), RIGHT)
    assert {it.mode for it in flock} == {"run"}
