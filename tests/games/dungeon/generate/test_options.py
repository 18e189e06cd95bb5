"""What each option of `generate` changes in a dungeon, and what it leaves alone."""

import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import cells_named, finishes, kinds, room_at
from undercroft.games.dungeon.style import DUNGEON


def run(seed=3, **options):
    return list(uc.generate_run("dungeon", seed, **options))


def count(floors, kind):
    return [len(kinds(floor, kind)) for floor in floors]


@pytest.mark.parametrize("feeling", DUNGEON.features)
def test_a_forced_feeling_is_on_every_floor_that_can_have_one(feeling):
    for floor in run(force=[feeling]):
        regular = floor.depth % 5 and 1 < floor.depth < 26
        assert floor.features == ((feeling,) if regular else ())
        assert finishes(floor)


def test_a_forbidden_feeling_never_comes_and_the_others_stay():
    for seed in range(5):
        for plain, floor in zip(run(seed), run(seed, forbid=["dark", "water"]), strict=True):
            assert floor.features == tuple(set(plain.features) - {"dark", "water"})


@pytest.mark.parametrize(("feeling", "tiles"), [("water", ["water"]), ("grass", ["grass", "high_grass"])])
def test_a_wet_or_grassy_floor_has_the_same_rooms_and_more_of_it(feeling, tiles):
    plain = uc.generate("dungeon", 1, 7, forbid=DUNGEON.features)
    lush = uc.generate("dungeon", 1, 7, force=feeling, forbid=set(DUNGEON.features) - {feeling})
    assert len(cells_named(lush, *tiles)) > 2 * len(cells_named(plain, *tiles))


@pytest.mark.parametrize(
    ("depth", "options", "distance"),
    [
        (3, {"forbid": "dark"}, 8),
        (3, {"force": "dark"}, 5),
        (10, {}, 12),
        (21, {"forbid": "dark"}, 5),
        (22, {"force": "dark"}, 3),
        (24, {"forbid": "dark"}, 2),
        (26, {}, 4),
        (3, {"forbid": "dark", "challenges": "darkness"}, 2),
    ],
)
def test_view_distance(depth, options, distance):
    assert uc.generate("dungeon", 1, depth, **options).properties["view_distance"] == distance


def test_darkness_adds_torches_and_moves_no_wall_or_mob():
    for plain, dark in zip(run()[:9], run(challenges=["darkness"]), strict=False):
        torches = kinds(dark, "torch")
        assert len(torches) == (0 if plain.depth == 5 else 1 + plain.features.count("large"))
        assert [entity for entity in dark.entities if entity not in torches] == list(plain.entities)
    assert count([uc.generate("dungeon", 3, 12, branch=1, challenges=["darkness"])], "torch") == [1]


def test_forbidden_runes_withholds_every_second_upgrade():
    def depths(floors):
        return [floor.depth for floor in floors if kinds(floor, "scroll_upgrade")]

    assert depths(run(challenges=["forbidden_runes"])) == depths(run())[::2]


def test_barren_land_has_no_plants():
    def plants(floors):
        return [entity for floor in floors for entity in floor.entities if entity.kind.startswith("plant_")]

    assert plants(run()) and not plants(run(challenges=["barren_land"]))


def test_champions_are_every_eighth_mob_at_first_and_every_sixth_at_last():
    floors = run(challenges=["champions"])
    assert ["champion" in mob.properties for mob in kinds(floors[0], "rat", "snake")] == [False] * 7 + [True]
    mobs = [
        mob for floor in floors[20:24] for mob in kinds(floor, "succubus", "eye", "scorpio", "acidic_scorpio")
    ]
    places = [place for place, mob in enumerate(mobs) if "champion" in mob.properties]
    assert len(places) >= 4 and places == list(range(places[0], len(mobs), 6))


def test_stronger_bosses_doubles_the_wires():
    def wires(**options):
        return sum(count([uc.generate("dungeon", seed, 15, **options) for seed in range(10)], "wire_trap"))

    assert wires(challenges=["stronger_bosses"]) / wires() == pytest.approx(2, abs=0.3)


def test_petals_keep_pace_with_half_the_depth_up_to_eleven():
    petals = count(run(history=uc.History(rose=True)), "petal")
    assert petals[:9] == [0, 1, 0, 1, 0, 1, 0, 1, 0] and sum(petals) == 11
    assert sum(count(run(), "petal")) == 0


def test_lore_pages_wait_for_the_guide_and_come_later_the_more_are_found():
    found = {"sewers": 0, "prison": 3, "caves": 5}
    floors = run(history=uc.History(lore_pages_found=found))
    assert [floor.depth for floor in floors if kinds(floor, "lore_page")] == [1, 8, 14]
    floors = run(history=uc.History(guide_pages_missing=5, lore_pages_found=found))
    guide = [floor.depth for floor in floors if kinds(floor, "guide_page")]
    assert len(guide) == 5 and guide[0] > 1
    assert all(floor.depth > guide[-1] for floor in floors if kinds(floor, "lore_page"))


def test_remains_lie_at_their_depth():
    floors = run(history=uc.History(remains=7))
    assert [f.depth for f in floors for e in f.entities if e.properties.get("heap") == "remains"] == [7]


def test_the_tutorial_hides_the_entrance_rooms_doors():
    for floor in run(history=uc.History(tutorial=True))[:2]:
        room = room_at(floor, *floor.entrance)
        assert not any(room.contains(*door) for door in cells_named(floor, "door"))
        assert finishes(floor)


def test_shops_have_twenty_priced_wares_and_the_imps_has_torches_too():
    floors = run(history=uc.History(imp_quest=True))
    wares = {f.depth: [e for e in f.entities if e.properties.get("heap") == "for_sale"] for f in floors}
    assert {depth: len(stock) for depth, stock in wares.items() if stock} == {6: 20, 11: 20, 16: 20, 20: 23}
    for tier, depth in enumerate((6, 11, 16, 20), 2):
        assert {ware.properties["tier"] for ware in wares[depth] if "tier" in ware.properties} == {tier}
    assert [ware.properties["price"] for ware in wares[11] if ware.kind == "ankh"] == [50 * 5 * 3]


@pytest.mark.parametrize("size", [2, 3, 20, 200])
def test_every_size_gives_proved_floors(size):
    for depth in (1, 6, 13, 24):
        floor = uc.generate("dungeon", size, depth, size=size, forbid="large")
        assert size / 3 <= sum(room.role == "standard" for room in floor.rooms) - 2 <= size + 1
        assert finishes(floor)


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"depth": 0}, "no depth 0. Choose one from 1 to 26"),
        ({"depth": 27}, "no depth 27"),
        ({"depth": 10**30}, "no depth"),
        ({"depth": 2.5}, "depth 2.5 is not a whole number"),
        ({"depth": 3, "branch": 1}, "mine .* from 11 to 14"),
        ({"branch": 2}, "no branch 2"),
        ({"force": "dark"}, "first floor never has a feeling"),
        ({"depth": 5, "force": "dark"}, "boss"),
        ({"depth": 12, "branch": 1, "force": "dark"}, "the mine never"),
        ({"depth": 3, "force": ["dark", "water"]}, "one feeling"),
        ({"depth": 3, "force": "dark", "forbid": "dark"}, "both forced and forbidden"),
        ({"force": "drak"}, "Did you mean 'dark'"),
        ({"force": 3}, "Unknown feature 3"),
        ({"challenges": ["dakness"]}, "Did you mean 'darkness'"),
        ({"history": uc.History(remains=5)}, "remains cannot lie at depth 5"),
        ({"size": 1}, "from 2 to 200"),
        ({"size": (4, 4)}, "does not fit a dungeon"),
        ({"history": {"rose": True}}, "not a History"),
        ({"history": uc.History(lore_pages_found={"prision": 1})}, "Did you mean 'prison'"),
    ],
)
def test_an_impossible_request_says_why(request_, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, **request_)
