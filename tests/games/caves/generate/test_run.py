"""The options of a run: force, forbid, history and size."""

from itertools import combinations

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import DOOR_TAKER, MIXES, find, forced, plans, runs
from undercroft.games.caves.style import CAVES
from undercroft.model.validation import checked
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named


@pytest.mark.parametrize(
    "options",
    [{}, {"force": ["dark", "shop"]}, {"force": "black_market"}, {"history": DOOR_TAKER}, {"size": (3, 5)}],
)
def test_a_level_is_the_same_alone_and_in_its_run(options):
    run = list(uc.generate_run("caves", 7, **options))
    assert [level.depth for level in run] == list(range(1, 17))
    for level in run:
        if set(level.options.get("force", ())) <= set(level.features):
            assert uc.generate("caves", 7, level.depth, **options) == checked(level)


def test_the_plan_tells_the_truth_about_the_levels():
    for seed, levels in enumerate(runs()):
        run = Recipe(style_named("caves"), history=None if seed % 3 else DOOR_TAKER).run(seed)
        for level in levels:
            assert run.area(level.depth) == level.area
            assert run.features(level.depth) == tuple(f for f in level.features if f in run.planned_features)


@pytest.mark.parametrize("mix", MIXES)
def test_every_allowed_mix_can_be_forced(mix):
    assert all(set(mix) <= set(level.features) for level in forced(*mix))


def test_any_two_features_are_given_together_or_refused_with_a_reason():
    given = 0
    for pair in combinations(CAVES.features, 2):
        for depth in (1, 3, 5, 7, 9, 11, 14, 15, 16):
            try:
                level = uc.generate("caves", depth, depth, force=pair, history=DOOR_TAKER)
            except uc.UndercroftError as error:
                assert "it comes only on" in str(error) or "is forced too" in str(error)
            else:
                assert set(pair) <= set(level.features)
                given += 1
    assert given > 60


@pytest.mark.parametrize(
    ("depth", "options", "reason"),
    [
        (10, {"force": "dark"}, "'dark' on level 10: it comes only on levels 2-8, 13-15"),
        (1, {"force": "shop"}, "only on levels 2-15"),
        (14, {"force": "city_of_gold"}, "only on level 15"),
        (7, {"force": ["dark", "black_market"]}, "the Black Market is always lit"),
        (11, {"force": ["moai", "alien_ship"]}, "only after the Moai's level"),
        (11, {"force": ["yeti_lair", "altar"]}, "no altar room"),
        (13, {"force": "sacrifice_pit", "forbid": "idol"}, "comes with 'idol', which is forbidden"),
        (
            15,
            {"force": ["city_of_gold", "idol"], "forbid": "sacrifice_pit"},
            "only idol is a sacrifice pit's",
        ),
        (9, {"force": "moai", "size": (4, 2)}, "at least 1 x 3 rooms"),
        (2, {"force": ["shop", "altar", "idol"], "size": (2, 2)}, "no room for altar and idol and shop"),
        (17, {}, "no depth 17. Give one from 1 to 16"),
        (0, {}, "no depth 0"),
        (3, {"history": uc.History(start=5)}, "A run from level 5 has no depth 3"),
        (1, {"branch": 1}, "no branch 1"),
        (1, {"size": 9}, "columns and rows"),
        (1, {"size": (4, 1)}, "cannot be 4 x 1 rooms"),
        (1, {"size": (1, 13)}, "at most 12 rows a column"),
        (1, {"size": (10**30, 4)}, "at most 400 rooms"),
    ],
)
def test_refusals_say_why(depth, options, reason):
    with pytest.raises(uc.UndercroftError, match=reason):
        uc.generate("caves", 1, depth, **options)


def test_in_a_run_a_forced_feature_goes_on_each_level_that_can_have_it():
    for plan in plans(20, force=["dark", "black_market", "moai", "alien_ship"]):
        assert [depth for depth in plan if "dark" in plan[depth]] == [2, 3, 4, 5, 13, 14, 15]
        assert [depth for depth in plan if "black_market" in plan[depth]] == [6, 7, 8]
        assert [plan[depth] for depth in (9, 10, 11, 12)] == [("moai",), *[("alien_ship",)] * 3]


def test_force_overrides_earlier_levels_rolls():
    for seed in range(8):
        run = list(uc.generate_run("caves", seed, force=["black_market", "yeti_lair"]))
        assert [level.depth for level in run if find(level, "hidden_door", "moai")] == [5, 9]


@pytest.mark.parametrize("feature", CAVES.features)
def test_a_forbidden_feature_never_comes(feature):
    seed = next(seed for seed in range(0, 60, 3) if any(feature in level.features for level in runs()[seed]))
    run = uc.generate_run("caves", seed, forbid=feature, history=DOOR_TAKER)
    assert not any(feature in level.features for level in run)


def test_a_later_fact_never_changes_an_earlier_level():
    for seed, run in enumerate(runs()[:30]):
        if seed % 3:
            door = next(level.depth for level in run if find(level, "hidden_door"))
            times = dict.fromkeys(range(door, 16), 5)
            later = uc.History(times=times, hidden_door=True, gold_door=True, hedjet=True)
            for level, again in zip(run[:door], uc.generate_run("caves", seed, history=later), strict=False):
                assert again.__replace__(options={}) == level


def test_once_only_things_are_spread_over_their_levels_as_their_odds_say():
    every = plans(6000, history=DOOR_TAKER)
    for feature, depths in (("moai", (9, 10, 11, 12)), ("black_market", (6, 7, 8))):
        shares = [sum(feature in plan[depth] for plan in every) / len(every) for depth in depths]
        assert shares == pytest.approx([1 / len(depths)] * len(depths), abs=0.02)


@pytest.mark.parametrize("size", [(1, 2), (1, 12), (2, 2), (2, 3), (7, 2), (3, 6), (8, 5)])
def test_every_size_gives_proved_levels(size):
    for level in uc.generate_run("caves", size[0], size=size, history=DOOR_TAKER):
        if level.area != "lair" and "black_market" not in level.features:
            assert len(level.rooms) == size[0] * (size[1] + ("flooded" in level.features))
            assert level.width == 10 * size[0] + 2
        assert uc.prove(checked(level)).status == "finishable"
