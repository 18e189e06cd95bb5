"""What holds for the shape, path and rooms of every cave."""

from itertools import pairwise

import undercroft as uc
from tests.games.caves.generate.levels import (
    MIXES,
    find,
    forced,
    has,
    having,
    levels,
    path,
    place,
    rooms,
    runs,
)
from undercroft.games.caves.pack.room_files import read_layouts
from undercroft.games.caves.style import CAVES
from undercroft.packs.pack import builtin_pack

AREAS = ["mines"] * 4 + ["jungle"] * 4 + ["ice"] * 4 + ["temple"] * 3 + ["lair"]
STAPLES = {"bomb_bag", "bomb_box", "rope_pile", "parachute"}
WARE_SHOPS = {"general", "bombs", "weapons", "clothing", "rare"}


def with_lairs():
    return [*levels(), *(run[15] for run in runs())]


def outside_the_market():
    return [level for level in levels() if "black_market" not in level.features]


def test_size_and_area_follow_the_depth():
    for level in with_lairs():
        height = 42 if "flooded" in level.features else {"ice": 38, "lair": 55}.get(level.area, 34)
        assert (level.area, level.width, level.height) == (AREAS[level.depth - 1], 42, height)


def test_the_border_is_whole_but_for_the_bottom_of_the_ice():
    for level in with_lairs():
        hard = level.mask("indestructible")
        assert hard[0].all() and hard[:, 0].all() and hard[:, -1].all()
        assert not level.tiles[33:, 1:-1].any() if level.area == "ice" else hard[-1].all()


def test_one_entrance_at_the_top_and_one_exit_at_the_bottom():
    for level in levels():
        for name, point, row in (("entrance", level.entrance, 0), ("exit", level.exit, 3)):
            assert level.cells.count(level.tileset.id(name)) == 1
            assert level.tile_at(*point).name == name
            assert place(point)[1] == row


def test_doors_stand_on_solids_and_the_exits_is_indestructible():
    for level in levels():
        assert has(level, "solid", level.entrance[0], level.entrance[1] + 1)
        assert has(level, "indestructible", level.exit[0], level.exit[1] + 1)


def test_nothing_solid_or_alive_covers_a_door():
    for level in with_lairs():
        doors = [level.entrance, level.exit, *((door.x, door.y) for door in find(level, "gold_door"))]
        assert not any(has(level, "solid", *door) for door in doors)
        assert not any((e.x, e.y) in doors for e in level.entities if e.category in ("monster", "trap"))


def test_the_path_goes_left_right_or_down_and_never_returns():
    for level in levels():
        places = [place(room) for room in path(level)]
        assert 4 <= len(places) == len(set(places)) <= 16
        assert all((c - a, d - b) in ((-1, 0), (1, 0), (0, 1)) for (a, b), (c, d) in pairwise(places))
        assert (places[0], places[-1]) == (place(level.entrance), place(level.exit))


def test_the_path_goes_down_three_times():
    for level in levels():
        assert sum(below.y > above.y for above, below in pairwise(path(level))) == 3


def test_each_way_down_leads_from_a_holed_room_to_an_open_topped_one():
    kinds = {layout.name: set(layout.kind) for layout in read_layouts(builtin_pack(CAVES))}
    set_pieces = {"moai", "alien_ship", "statue"}
    open_topped = {"open_drop", "landing", "exit_from_above", "open_lake", "lake_exit"}
    for level in levels():
        for above, below in pairwise(path(level)):
            if below.y > above.y:
                assert above.role in set_pieces or kinds[above.kind] & {"start_drop", "drop", "open_drop"}
                assert below.role in set_pieces or kinds[below.kind] & open_topped


def test_the_exit_can_be_reached_without_bombs_or_ropes():
    for level in [*runs()[0], *runs()[1], *(level for mix in MIXES for level in forced(*mix)[:4])]:
        assert uc.prove(level).status == "finishable", level


def test_every_entity_lies_inside_the_border_and_only_buried_ones_in_solids():
    kinds = CAVES.kinds
    for level in with_lairs():
        for entity in level.entities:
            width, height = kinds[entity.kind].size
            assert 1 <= entity.x < level.width - width and 1 <= entity.y < level.height - height
            if entity.category != "trap" and entity.kind not in ("altar", "moai", "statue"):
                sealed = has(level, "solid", entity.x, entity.y) or entity.kind in ("hedjet", "moai_door")
                assert entity.properties.get("buried", False) == sealed, (level, entity)


def test_at_most_one_damsel():
    assert {len(find(level, "damsel")) for level in levels()} == {0, 1}


def test_at_most_one_idol_and_a_skull_only_in_a_graveyard():
    for level in levels():
        kind = "crystal_skull" if "graveyard" in level.features else "idol"
        idols = [entity.kind for entity in find(level, "idol", "crystal_skull")]
        assert idols == [kind] * ("idol" in level.features)


def test_at_most_one_altar_and_none_on_level_1():
    for level in levels():
        assert len(find(level, "altar")) == ("altar" in level.features) <= (level.depth > 1)
        assert level.cells.count(level.tileset.id("altar")) == 2 * len(find(level, "altar"))


def test_idol_and_altar_rooms_are_off_the_path_and_a_mines_idol_is_not_in_the_last_row():
    for level in levels():
        assert not set(rooms(level, "idol", "altar")) & set(path(level))
        assert level.area != "mines" or all(place(room)[1] < 3 for room in rooms(level, "idol"))


def test_lairs_the_market_and_the_city_have_no_altar_or_idol_room():
    for level in having("yeti_lair") + having("black_market") + having("city_of_gold"):
        assert not rooms(level, "idol", "altar")


def test_at_most_one_shop_outside_the_market_and_none_on_level_1():
    for level in outside_the_market():
        assert len(rooms(level, "shop")) == ("shop" in level.features) <= (level.depth > 1)


def test_a_shop_opens_onto_the_path_and_leftwards_only_in_the_last_column():
    for level in outside_the_market():
        for shop in rooms(level, "shop"):
            column, row = place(shop)
            front, door, back = (2, shop.x, shop.x + 9) if column == 3 else (column + 1, shop.x + 9, shop.x)
            assert shop not in path(level)
            assert (front, row) in [place(room) for room in path(level) if room.role != "landing"]
            assert not has(level, "solid", door, shop.y + 5)
            assert all(has(level, "solid", back, shop.y + y) for y in range(8))


def test_no_shop_follows_the_black_market():
    for run in runs():
        market = next((level.depth for level in run if "black_market" in level.features), 16)
        assert not any("shop" in level.features for level in run[market:])


def test_ware_shops_have_four_wares_at_the_levels_prices_with_only_staples_repeated():
    kinds = CAVES.kinds
    seen = set()
    for level in having("shop"):
        for shop in rooms(level, "shop"):
            seen.add(shop.kind)
            if shop.kind in WARE_SHOPS:
                wares = [e for e in level.entities if "price" in e.properties and shop.contains(e.x, e.y)]
                rare = [ware.kind for ware in wares if ware.kind not in STAPLES]
                assert len(wares) == 4 and len(rare) == len(set(rare))
                assert all(
                    10 * e.properties["price"] == kinds[e.kind].value * (8 + level.depth) for e in wares
                )
    assert seen == WARE_SHOPS | {"dice", "parlour", "ankh"}


def test_the_scan_puts_nothing_on_a_shops_blocks():
    own = {"shopkeeper", "shop_sign", "lamp", "red_lamp", "die"}
    for level in having("shop"):
        for shop in rooms(level, "shop"):
            for entity in level.entities:
                # The Ankh's shop is open above, so its top row lies under another room's blocks.
                if shop.contains(entity.x, entity.y) and entity.y > shop.y and entity.kind not in own:
                    assert entity.properties.keys() & {"price", "prize", "buried"}, (level, entity)


def test_olmecs_lair_has_its_arena_cast_and_lava():
    for lair in (run[15] for run in runs()):
        assert (lair.entrance, lair.exit, lair.links, lair.features) == ((1, 34), (40, 34), (), ())
        assert [(e.kind, e.x, e.y) for e in find(lair, "olmec", "final_door")] == [
            ("olmec", 19, 31),
            ("final_door", 40, 34),
        ]
        assert (len(find(lair, "caveman")), len(find(lair, "hawkman"))) == (3, 1)
        solid = lair.mask("solid")[:, 1:-1]
        assert solid[35:37].all() and not solid[25:35].any() and not solid[45:54].any()
        assert lair.mask("deadly")[48:54, 1:-1].all()
