"""Each field of a hero does in play what its name says."""

import pickle
import random

import pytest

import undercroft as uc
from tests.platformer.heroes import mapped, random_hero
from undercroft.games.caves.play.platform_game import starting_state

B = uc.Button
FIELD = mapped(["...S" + "." * 396, "#" * 400])


def hero(**fields):
    return uc.Hero(**{"jump_height": 2, "jump_distance": 4} | fields)


def play(level, who, *runs):
    """Hold each set of buttons for some steps. Gives the last phase, and his path from the start."""
    game = uc.PlatformGame(mapped(level) if isinstance(level, str) else level, who)
    x, y = game.position
    path = []
    for held, steps in runs:
        for _ in range(steps):
            game.step(held)
            path.append((game.position[0] - x, y - game.position[1]))
    return game.phase, path


def highest(path):
    return max(up for _, up in path)


@pytest.mark.parametrize("seed", range(4))
def test_the_measured_jump_is_the_one_asked_for(seed):
    chance = random.Random(seed)
    for number in range(60):
        speed = chance.uniform(1, 40)
        distance = min(60, speed * chance.uniform(0.1, 3))
        who = random_hero(number, jump_height=chance.uniform(0.2, 14), jump_distance=distance, speed=speed)
        _, path = play(FIELD, who, (B.RIGHT, 30), (B.RIGHT | B.JUMP, 100))
        landing = next(across for across, up in path[30:] if up == 0)
        assert highest(path) == pytest.approx(who.jump_height, abs=0.04)
        assert landing - path[29][0] == pytest.approx(who.jump_distance, abs=0.1)
        assert path[-1][0] - path[-7][0] == pytest.approx(speed / 5, abs=0.07)


def test_run_up_and_air_control():
    assert play(FIELD, hero(run_up=1), (B.RIGHT, 30))[1][-1][0] == pytest.approx(4, abs=0.2)
    drifts = [
        play(FIELD, hero(run_up=1, air_control=share), (B.JUMP, 1), (B.JUMP | B.RIGHT, 14))[1][-1][0]
        for share in (0, 0.5, 1)
    ]
    assert drifts == pytest.approx([0, 0.46, 0.92], abs=0.07)


def test_letting_go_cuts_only_a_variable_jump():
    assert highest(play(FIELD, hero(), (B.JUMP, 2), (0, 20))[1]) < 1
    assert highest(play(FIELD, hero(variable_jump=False), (B.JUMP, 2), (0, 20))[1]) == 2


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (2, True), (3, False)])
def test_coyote_time(late, jumps):
    _, path = play("S......... #.........", hero(coyote_time=0.1), (B.RIGHT, 4 + late), (B.JUMP, 8))
    assert (highest(path) > 1) == jumps


@pytest.mark.parametrize("jumps", [0, 1, 3])
def test_each_air_jump_is_a_full_one(jumps):
    _, path = play(FIELD, hero(air_jumps=jumps), *[(B.JUMP, 7), (0, 1)] * 6)
    assert highest(path) == 2 * (1 + jumps)


def test_a_dash_is_level_and_comes_once():
    _, path = play(FIELD, hero(dash=3), (B.JUMP, 7), (B.DASH, 6), (0, 1), (B.DASH, 20), (0, 1), (B.DASH, 9))
    assert (path[12], path[33], path[-1]) == ((3, 2), (3, 0), (6, 0))


def test_a_wall_jump_throws_him_off():
    runs = (B.RIGHT | B.JUMP, 7), (B.RIGHT, 1), (B.JUMP, 7)
    room = ".....# " * 6 + "....S# ######"
    _, path = play(room, hero(wall_jump=True, air_control=0), *runs)
    assert path[-1] == pytest.approx((0.125 - 7 * 8 / 30, 4), abs=0.1)
    assert highest(play(room, hero(), *runs)[1]) == 2


@pytest.mark.parametrize(("height", "phase"), [(1, "won"), (0.9, "playing")])
def test_he_gets_on_to_a_ledge_that_his_top_reaches(height, phase):
    who = hero(ledge_grab=True, height=height)
    assert play("..G .## .## S## ###", who, (B.RIGHT | B.JUMP, 12), (B.UP, 9), (B.RIGHT, 9))[0] == phase


def test_ladders_and_water():
    shaft = "#G# #T# #H# #H# #H# #H# #S# ###"
    runs = (B.JUMP, 3), (B.UP, 60)
    assert [play(shaft, hero(climbs=can), *runs)[0] for can in (True, False)] == ["won", "playing"]
    well, strokes = "G ~ ~ ~ ~ ~ ~ ~ S #", [(B.JUMP, 5), (0, 1)] * 9
    assert [play(well, hero(swims=can), *strokes)[0] for can in (True, False)] == ["won", "dead"]


@pytest.mark.parametrize(("safe", "phase"), [(None, "playing"), (5, "playing"), (4.9, "dead")])
def test_safe_fall(safe, phase):
    assert play("S. #. #. #. #. #. ##", hero(safe_fall=safe), (B.RIGHT, 60))[0] == phase


@pytest.mark.parametrize(("height", "phase"), [(2, "won"), (2.1, "playing")])
def test_his_box_must_fit(height, phase):
    assert play("....#. ...... S....G ######", hero(width=3, height=height), (B.RIGHT, 30))[0] == phase


@pytest.mark.parametrize("who", [None, hero(), hero(speed=60, width=0.1)])
def test_the_rules_of_a_map(who):
    assert play("S..!..G #######", who, (B.RIGHT, 60))[0] == "dead"
    assert play("S..G... #######", who, (B.RIGHT, 60))[0] == "won"
    for wrap, phase in ((True, "won"), (False, "playing")):
        assert play(mapped(".G#.S. ######", wrap=wrap), who, (B.RIGHT, 60))[0] == phase
    assert highest(play(mapped("S #", open_top=False), who, (B.JUMP, 20))[1]) < 0.2
    assert highest(play("S #", who, (B.JUMP, 20))[1]) > 1
    assert play("S _ #", who, (0, 20))[1][-1] == (0, -0.5)


def test_he_keeps_to_a_slope():
    hill = ["..../#\\.....", "S../###\\...G", "############"]
    phase, path = play(mapped(hill), hero(), (B.RIGHT, 60))
    assert (phase, highest(path), path[-1][1]) == ("won", 2, 0)


@pytest.mark.parametrize("seed", range(20))
def test_he_is_never_in_a_solid_and_a_copy_plays_the_same(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#-HT~*/\\_", (40, 5, 2, 2, 1, 2, 1, 1, 1, 1), k=12)) for _ in range(8)]
    level = mapped(
        ["." * 12, "." * 12, "...S" + "." * 8, *rows, "#" * 12], random_hero(seed), wrap=seed % 2 == 0
    )
    terrain, body = starting_state(level)
    for _ in range(150):
        held = chance.getrandbits(5) | chance.choice((0, 0, B.DASH))
        twins = body.copy(), pickle.loads(pickle.dumps(body))
        for _ in range(chance.randint(1, 9)):
            for each in (body, *twins):
                each.step(terrain, int(held))
            assert body.fits(terrain, body.x, body.y)
        assert twins[0].state() == twins[1].state() == body.state()
