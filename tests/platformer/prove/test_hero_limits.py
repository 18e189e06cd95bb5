"""On plain walls and gaps a verdict is firm, except very near the limit, and blames the right thing."""

import math

import pytest

from benchmarks.bench_heroes import random_hero
from benchmarks.soak_limits import RUN_UP, faults, first_ruled_out, gap, half_a_tile_higher, varied_hero, wall
from tests.drawing import drawn_level
from undercroft import Hero, PlatformGame, Rules, prove
from undercroft._mode import is_compiled
from undercroft.games.caves.play.ground import terrain_of
from undercroft.platformer.buttons import JUMP, RIGHT
from undercroft.platformer.ground import body_at
from undercroft.platformer.prove.hero_moves import best_air_speed

SEEDS = range(1, 21 if is_compiled() else 3)


def level_of(picture, hero, **rules):
    return drawn_level("caves", picture, rules=Rules(hero=hero, **{"open_top": True} | rules))


def gets_up_by_wall_jumps(level):
    terrain = terrain_of(level)
    body = body_at(level.entrance, level.rules.hero, terrain)
    steps = 3000
    while not body.harm and body.x <= 50 * 16 and (steps := steps - 1):
        rising = body.phase < body.physics.apex - 1
        at_wall = body.x + body.to_right + 1 == 50 * 16
        jumps = rising if body.held & JUMP else at_wall and not rising
        body.step(terrain, RIGHT | JUMP * jumps)
    return not body.harm and body.x > 50 * 16


@pytest.mark.parametrize("seed", SEEDS)
def test_the_highest_wall_not_ruled_out_is_climbed_with_half_a_tile_more(seed):
    hero = random_hero(seed).__replace__(safe_fall=None)
    too_high = first_ruled_out(wall, hero, range(int(hero.jump_height * (1 + hero.air_jumps)), 20))
    if too_high is None:
        assert prove(wall(20, hero)).status == "finishable"
        return
    obstacle = prove(wall(too_high, hero)).obstacle
    assert (obstacle.kind, obstacle.x, obstacle.y, obstacle.size) == ("wall", 50, 1, too_high)
    assert prove(wall(too_high - 1, half_a_tile_higher(hero))).status == "finishable"


@pytest.mark.parametrize("more", [{}, {"air_jumps": 1}, {"variable_jump": False, "dash": 3}])
@pytest.mark.parametrize("height", [1.8, 3.3])
def test_one_who_is_slow_to_turn_is_proved_to_climb_a_single_wall(height, more):
    figures = {"jump_height": height, "jump_distance": 6, "wall_jump": True} | more
    levels = [wall(12, Hero(**figures, run_up=hundredths / 100)) for hundredths in range(28, 40)]
    climbed = [level for level in levels if gets_up_by_wall_jumps(level)]
    assert 0 < len(climbed) < len(levels)
    assert {prove(level).status for level in climbed} == {"finishable"}


@pytest.mark.parametrize("height", [1.9, 2])
@pytest.mark.parametrize("speed", [8, 55])
def test_he_catches_a_ledge_that_he_passes_in_the_step_that_he_would_land(height, speed):
    figures = {"jump_height": 1.5, "jump_distance": 3, "variable_jump": False, "ledge_grab": True}
    assert prove(wall(2, Hero(**figures, height=height, speed=speed))).status == "finishable"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gap_a_tile_narrower_than_the_widest_not_ruled_out_is_crossed(seed):
    hero = random_hero(seed).__replace__(safe_fall=None)
    too_wide = first_ruled_out(
        gap, hero, range(int(hero.jump_distance * (1 + hero.air_jumps) + hero.dash), 40)
    )
    obstacle = prove(gap(too_wide, hero)).obstacle
    assert (obstacle.kind, obstacle.x, obstacle.size) == ("gap", 41 + RUN_UP, too_wide)
    assert prove(gap(too_wide - 2, hero)).status == "finishable"


@pytest.mark.skipif(not is_compiled(), reason="each takes a minute uncompiled")
@pytest.mark.parametrize("seed", [18, 22, 1057, 2016])
def test_a_wall_jumper_with_air_jumps_who_is_slow_to_turn_is_judged_as_closely(seed):
    assert not list(faults(varied_hero(seed)))


@pytest.mark.skipif(not is_compiled(), reason="the flights are many")
@pytest.mark.parametrize(("seed", "width"), [(162, 31), (100_093, 15)])
def test_a_gap_is_crossed_that_takes_a_full_run_up_and_each_jump_at_its_very_step(seed, width):
    assert prove(gap(width, varied_hero(seed))).status == "finishable"


@pytest.mark.skipif(not is_compiled(), reason="the flights are many")
@pytest.mark.parametrize("seed", [13658, 15343, 17344, 19052, 57008])
def test_a_wall_is_climbed_by_one_who_gains_height_only_from_the_near_side_of_his_pixel(seed):
    level = wall(20, half_a_tile_higher(varied_hero(seed)))
    assert not gets_up_by_wall_jumps(level)
    proof, game = prove(level), PlatformGame(level)
    assert [game.step(buttons) for buttons in proof.inputs][-1:] == ["won"]


def test_air_jumps_do_not_get_one_who_is_very_slow_to_turn_up_a_single_wall():
    figures = {"run_up": 0.9, "air_control": 0.1, "air_jumps": 2, "wall_jump": True, "variable_jump": False}
    hero = Hero(jump_height=1.15, jump_distance=6.9, speed=5.6, **figures)
    assert [prove(wall(height, hero)).status for height in (2, 6)] == ["finishable", "impossible"]


@pytest.mark.parametrize(
    ("figures", "climbed", "too_high"),
    [
        ({"jump_height": 4.83, "jump_distance": 2.84, "speed": 3.3, "variable_jump": False}, 5, 7),
        ({"jump_height": 4.16, "jump_distance": 7.05, "speed": 5.4, "air_jumps": 1, "dash": 2}, 13, 14),
    ],
)
def test_one_who_cannot_steer_gets_no_second_jump_off_the_wall_that_he_has_just_left(
    figures, climbed, too_high
):
    hero = Hero(**figures, air_control=0, wall_jump=True, ledge_grab=True, width=0.5)
    assert [prove(wall(height, hero)).status for height in (climbed, too_high)] == [
        "finishable",
        "impossible",
    ]


def test_the_quickest_jump_leaves_time_for_an_air_jump():
    hero = Hero(jump_height=2.1, jump_distance=1.4, speed=40, air_jumps=1)
    assert [prove(wall(height, hero)).status for height in (4, 5)] == ["finishable", "impossible"]


def test_a_jump_of_seven_seconds_is_judged_as_closely_as_any():
    hero = Hero(jump_height=3.24, jump_distance=4.42, speed=0.65, width=1)
    assert [prove(gap(width, hero)).status for width in (5, 7)] == ["finishable", "impossible"]


@pytest.mark.parametrize("speed", [0.5, 0.6, 0.7, 0.9, 1.2])
@pytest.mark.parametrize("rhythm", [2, 3, 4, 999])
def test_no_rhythm_of_stops_takes_him_faster_than_the_bound_allows(speed, rhythm):
    level = gap(1, Hero(jump_height=3, jump_distance=3, speed=speed))
    terrain = terrain_of(level)
    body = body_at(level.entrance, level.rules.hero, terrain)
    start = body.x
    for step in range(1, 70):
        body.step(terrain, JUMP | RIGHT * (step % rhythm != 0))
        assert body.x - start <= math.ceil(step * best_air_speed(body.physics) / 100)


WEAK = {"jump_height": 1.2, "jump_distance": 2}
SLAB = (0,) * 8 + (0xFFFF,) * 8


@pytest.mark.parametrize(
    ("picture", "figures", "rules", "expected"),
    [
        ("..#. <.#> ####", {}, {}, ("wall", 2, 0, 2)),
        ("..#. <.#> ####", {}, {"open_top": False}, ("walled_off", 2, 1, 1)),
        ("<.....> #~~~~~# #######", {"swims": False}, {}, ("water", 1, 1, 5)),
        ("..#.. <...> #####", {"height": 1.5}, {"open_top": False}, ("narrow", 2, 1, 1)),
        ("##### #<.># #####", {"height": 1.5}, {}, ("narrow", 1, 1, 1)),
        ("... ... ... <.. ###", {}, {"goal": ((1, 0),)}, ("high_goal", 1, 0, 3)),
        ("<....... ##......", {}, {"goal": ((7, 0),)}, ("gap", 2, 1, 5)),
        ("<... ##.. ##.. ##.> ####", {"safe_fall": 2}, {}, ("drop", 2, 1, 3)),
        ("....#. ....#. <.%.#> ######", {}, {"shapes": {"earth": SLAB}}, ("wall", 4, 0, 3)),
    ],
)
def test_what_stops_this_hero_is_blamed(picture, figures, rules, expected):
    proof = prove(level_of(picture, Hero(**WEAK | figures), **rules))
    obstacle = proof.obstacle
    assert (proof.status, obstacle.kind, obstacle.x, obstacle.y, obstacle.size) == ("impossible", *expected)


@pytest.mark.parametrize("hero", [None, Hero(**WEAK)])
@pytest.mark.parametrize(
    ("picture", "rule"),
    [("<#> ###", {"open_top": True}), ("<#> ###", {"wrap": True}), ("<.> #..", {"goal": ((2, 0),)})],
)
def test_a_rule_that_opens_a_way_is_heeded(picture, rule, hero):
    assert prove(level_of(picture, hero, open_top=False)).status == "impossible"
    assert prove(level_of(picture, hero, **{"open_top": False} | rule)).status == "finishable"


@pytest.mark.parametrize("hero", [None, Hero(**WEAK)])
def test_what_is_not_modelled_turns_impossible_into_unknown(hero):
    proof = prove(level_of("<#> ###", hero, open_top=False, unmodelled=("a lift",)))
    assert proof.status == "unknown"
    assert "a lift" in proof.reason
