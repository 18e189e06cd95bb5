"""The rules of dark levels, flooded levels and damsels, quirks included."""

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import find, forced, has, having, place, plans, rooms


def share(every, depth, *features):
    return sum(set(features) <= set(plan[depth]) for plan in every) / len(every)


def said(level):
    return [message.lines for message in level.messages]


def test_the_dark_roll_is_one_in_twelve():
    assert share(plans(6000), 2, "dark") == pytest.approx(1 / 12, abs=0.01)


def test_an_areas_dark_level_is_forgotten_on_the_next_areas_first():
    every = plans(4000)
    assert share(every, 4, "dark") > 0.05
    assert not any("dark" in plan[3] and "dark" in plan[4] for plan in every)
    assert any("dark" in plan[4] and "dark" in plan[5] for plan in every)


@pytest.mark.parametrize(
    ("seconds", "too_fast"),
    [(5, True), (20, True), (20.99, True), (21, False), (59, False), (60, True), (65, True), (81, False)],
)
def test_a_time_just_past_a_whole_minute_is_too_fast(seconds, too_fast):
    assert (share(plans(200, history=uc.History(times={1: seconds})), 2, "dark") == 0) == too_fast


@pytest.mark.parametrize("start", [5, 9, 13])
def test_a_shortcuts_level_is_never_dark_or_flooded(start):
    every = plans(500, history=uc.History(start=start))
    assert share(every, start, "dark") == share(every, start, "flooded") == 0


def test_a_dark_roll_in_the_black_market_uses_up_the_jungles():
    takers = plans(6000, history=uc.History(hidden_door=True))
    spent = [
        taker
        for taker, other in zip(takers, plans(6000), strict=True)
        if "black_market" in taker[6] and "dark" in other[6]
    ]
    assert len(spent) > 100
    assert share(spent, 6, "dark") == share(spent, 7, "dark") == share(spent, 8, "dark") == 0
    assert any("black_market" in plan[6] and "dark" in plan[7] for plan in takers)


@pytest.mark.parametrize("other", ["flooded", "graveyard", "city_of_gold", "sacrifice_pit"])
def test_other_special_levels_can_be_dark_too(other):
    every = plans(1000, history=uc.History(gold_door=True))
    assert any(share(every, depth, "dark", other) for depth in (6, 15))


def test_a_dark_level_is_an_ordinary_one_built_as_usual():
    for seed in range(20):
        lit, dark = (uc.generate("caves", seed, 3, **{how: "dark"}) for how in ("forbid", "force"))
        assert (dark.rooms, dark.entrance, dark.exit) == (lit.rooms, lit.entrance, lit.exit)
        assert (dark.mask("solid") == lit.mask("solid")).all()


def test_a_dark_level_opens_with_its_message_and_a_special_levels_follows():
    dark = ("I CAN'T SEE A THING!", "I'D BETTER USE THESE FLARES!")
    assert said(forced("dark", "graveyard")[0]) == [dark, ("THE DEAD ARE RESTLESS!",)]


def test_the_hedjet_changes_the_message_and_nothing_else():
    options = {"force": "dark", "forbid": "sacrifice_pit"}
    worn = uc.generate("caves", 1, 14, history=uc.History(hedjet=True), **options)
    bare = uc.generate("caves", 1, 14, **options)
    assert said(worn) == [("THE HEDJET SHINES BRIGHTLY.",)]
    assert (worn.cells, worn.entities) == (bare.cells, bare.entities)


def test_the_flare_crate_is_left_of_the_entrance_else_right_else_on_it():
    sides = set()
    for level in having("dark"):
        (crate,), (x, y) = find(level, "flare_crate"), level.entrance
        side = next(side for side in (-1, 1, 0) if not has(level, "solid", x + side, y))
        assert (crate.x, crate.y) == (x + side, y)
        sides.add(side)
    assert sides >= {-1, 1}


def test_lamps_hang_in_the_mines_and_torches_stand_in_the_jungle():
    areas = {"lamp": set(), "tiki_torch": set()}
    for level in having("dark"):
        for light in find(level, *areas):
            if place(light) not in map(place, rooms(level, "shop")):
                areas[light.kind].add(level.area)
                assert has(level, "solid", light.x, light.y + (-1 if light.kind == "lamp" else 1))
    assert areas == {"lamp": {"mines"}, "tiki_torch": {"jungle"}}


def test_scarabs_hang_under_blocks_in_every_area_that_can_be_dark():
    scarabs = [(level, scarab) for level in having("dark") for scarab in find(level, "scarab")]
    assert {level.area for level, _ in scarabs} == {"mines", "jungle", "temple"}
    assert all(has(level, "solid", scarab.x, scarab.y - 1) for level, scarab in scarabs)


def test_every_shop_has_a_lamp():
    for level in having("shop"):
        assert set(map(place, rooms(level, "shop"))) <= set(map(place, find(level, "lamp", "red_lamp")))


def test_the_flood_roll_is_one_in_ten_and_separate_from_the_graveyards():
    every = plans(6000)
    assert share(every, 6, "flooded") == pytest.approx(1 / 10, abs=0.012)
    assert share(every, 6, "flooded", "graveyard") == pytest.approx(1 / 100, abs=0.004)


def test_the_hidden_door_ends_floods():
    every = plans(2000, history=uc.History(hidden_door=True))
    assert share(every, 5, "flooded") > 0.05
    for plan in every:
        market = next(depth for depth in plan if "black_market" in plan[depth])
        assert not any("flooded" in plan[depth] for depth in range(market, 17))


def test_the_lake_is_open_above_and_water_below():
    for level in having("flooded"):
        water, solid = level.mask("liquid"), level.mask("solid")
        assert not water[25:28].any() and (water | solid)[28:].all()


def test_the_exit_stands_on_a_strip_of_earth_just_above_the_water():
    for level in having("flooded"):
        x, y = level.exit
        assert y == 27 and level.mask("solid")[y + 1, x - 1 : x + 2].all()


def test_the_megamouth_is_never_under_the_exit():
    floods = having("flooded") + forced("flooded", count=100)
    pairs = {(place(level.exit)[0], place(find(level, "megamouth")[0])[0]) for level in floods}
    assert pairs == {(door, fish) for door in range(4) for fish in range(4) if door != fish}


def test_one_water_tile_in_thirty_holds_a_fish():
    fish = sum(len(find(level, "piranha", "dead_fish")) for level in having("flooded"))
    water = sum(level.mask("liquid").sum() for level in having("flooded"))
    assert fish / water == pytest.approx(1 / 30, rel=0.08)


def test_the_lakes_message_has_another_wording_only_as_the_third():
    for mix in (("flooded",), ("dark", "flooded"), ("flooded", "graveyard")):
        others = {"dark", "graveyard"}.difference(mix)
        assert said(uc.generate("caves", 1, 7, force=mix, forbid=others))[-1] == (
            "I CAN HEAR RUSHING WATER...",
        )
    all_three = forced("dark", "flooded", "graveyard")[0]
    assert said(all_three)[1:] == [("THE DEAD ARE RESTLESS!",), ("YOU HEAR RUSHING WATER...",)]


def test_a_parlours_damsel_is_the_levels_only_one():
    parlours = [level for level in having("shop") if rooms(level, "shop")[0].kind == "parlour"]
    assert len(parlours) > 10
    for level in parlours:
        kiss = 5000 * level.depth
        assert [damsel.properties for damsel in find(level, "damsel")] == [{"price": 3 * kiss, "kiss": kiss}]


def test_a_level_with_a_sacrifice_pit_has_no_parlour():
    kinds = {
        rooms(level, "shop")[0].kind for level in forced("sacrifice_pit", "shop", "altar", "idol", count=60)
    }
    assert kinds == {"general", "bombs", "weapons", "clothing", "rare", "dice"}
