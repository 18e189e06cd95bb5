"""The search uses all that a hero can do, up to his limits, and what it finds wins in play."""

import random

import pytest

import undercroft as uc
from tests.platformer.heroes import mapped, random_hero, wins
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.model.hero import RANGES
from undercroft.platformer.prove.prover import finish_from
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE


def hero(**fields):
    return uc.Hero(**{"jump_height": 2, "jump_distance": 4} | fields)


def wall(height, who):
    rows = ["." * 19 + "G", *["." * 14 + "#" * 6] * height, "#" * 20]
    return mapped([*rows[:-2], ".S" + rows[-2][2:], rows[-1]], who)


def gap(width, who):
    return mapped(["." * 10 + "S." + "." * (width + 9) + "G", "#" * 12 + "." * width + "#" * 10], who)


def is_won(level):
    proof = uc.prove(level)
    return proof.status == "finishable" and wins(level, proof.inputs)


@pytest.mark.parametrize("seed", range(40))
def test_he_climbs_the_highest_wall_that_his_figures_allow(seed):
    who = random_hero(seed, wall_jump=False)
    limit = who.jump_height * (1 + who.air_jumps) + who.height * who.ledge_grab
    assert is_won(wall(max(1, int(limit - 0.25)), who))


@pytest.mark.parametrize("seed", range(40))
def test_he_crosses_the_widest_gap_that_his_figures_allow(seed):
    who = random_hero(seed)
    limit = who.jump_distance * (1 + who.air_jumps) + who.dash + who.width
    assert is_won(gap(int(limit - 0.25), who))


@pytest.mark.parametrize(("air_jumps", "distance"), [(1, 12), (6, 4)])
def test_a_flight_may_last_many_seconds(air_jumps, distance):
    who = hero(jump_distance=distance, speed=2, air_jumps=air_jumps, run_up=1, air_control=0)
    assert finish_from(*starting_state(gap(distance * (1 + air_jumps) - 1, who)), 0)


SCENES = {
    "a single wall": (".G " + ".# " * 12 + "S# ##", {"wall_jump": True}),
    "a chimney": ("#...G " + "#...# " * 12 + "#S..# #####", {"wall_jump": True, "air_control": 0}),
    "a ledge": ("..G .## .## S## ###", {"ledge_grab": True, "height": 1}),
    "a late jump": ("S........G ###.....##", {"coyote_time": 0.25}),
    "a dash under a roof": ("########## S........G ###.....##", {"dash": 5}),
    "round an overhang": ("G..... #####. #####. S..... #####.", {"air_jumps": 1}),
    "a long way": ("S" + "." * 44 + "G " + "#" + "." * 43 + "##", {"air_jumps": 5, "jump_distance": 8}),
    "out of water": (
        "S..........G " + "#..........# #~~~~~~~~~~# #~~~~~~~~~~# ############",
        {"swims": True},
    ),
    "a ladder": ("....G #T### .H... .H... .H... .H..S #####", {"climbs": True}),
}


@pytest.mark.parametrize("name", SCENES)
def test_he_uses_what_he_needs(name):
    rows, fields = SCENES[name]
    assert is_won(mapped(rows, hero(**fields)))
    ability = next(iter(fields))
    without = mapped(rows, hero(**fields | {ability: type(fields[ability])()}))
    assert not finish_from(*starting_state(without), 0)


PLACES = {
    "a run-up behind him": "..........S.....G ###########....##",
    "a low hazard overhead": "....!!.... .......... .......... S........G ####..####",
    "a goal in the air": "....G ..... S.... #####",
    "over the top": "S.#.G #####",
    "platforms": "G.... --... ..... .---. ..... ..--- S.... #####",
    "down through a platform": "..S.. #---# ..... ..... G.... #####",
    "a spring": ".........G " + ".......### " * 4 + "S..*...### ##########",
    "hills": "......../#\\....G ...../#####\\./## S../############ ################",
    "low spikes and a step": "S.....,...._..G ###############",
}


@pytest.mark.parametrize("name", PLACES)
@pytest.mark.parametrize(
    "fields",
    [{}, {"run_up": 0.6, "air_control": 0.3}, {"air_control": 0}, {"width": 1.4, "height": 1.8}],
    ids=["plain", "heavy", "no control", "large"],
)
def test_heroes_of_every_build_get_about(name, fields):
    assert is_won(mapped(PLACES[name], hero(**fields)))


@pytest.mark.parametrize("who", [None, hero()])
def test_he_goes_round_where_the_sides_join(who):
    rows = "....!..... " * 5 + "..G.!..S.. .########."
    assert is_won(mapped(rows, who, wrap=True))
    assert uc.prove(mapped(rows, who)).status != "finishable"


def test_a_hero_of_the_arguments_replaces_the_levels():
    level = wall(4, hero())
    assert uc.prove(level).status != "finishable"
    assert uc.prove(level, hero=hero(jump_height=4)) == uc.prove(wall(4, hero(jump_height=4)))
    assert is_won(wall(4, hero(jump_height=4)))


@pytest.mark.parametrize("seed", range(60))
def test_whatever_is_found_for_an_extreme_hero_wins(seed):
    chance = random.Random(seed)
    extremes = {name: chance.choice(limits[:2]) for name, limits in RANGES.items() if chance.random() < 0.3}
    who = random_hero(seed, **extremes | {"speed": chance.choice((8, 60))})
    cells = chance.choices(".#-HT~!*/\\_,", (60, 9, 2, 2, 1, 2, 1, 1, 1, 1, 1, 1), k=35)
    cells[chance.randrange(5) * 7 + 1], cells[chance.randrange(5) * 7 + 5] = "S", "G"
    level = mapped(["".join(cells[at : at + 7]) for at in range(0, 35, 7)], who, wrap=seed % 2 == 0)
    search = RouteSearch(*starting_state(level))
    assert not search.run(IMPROVISE, 3000) or wins(level, search.inputs())
