"""Paths that run right or up, and packs with rooms of their own size."""

import pytest

import undercroft as uc
from benchmarks.soak_caves import SPECIALS, fault
from tests.games.caves.generate.levels import pack_with

AREAS = """
mines.depths = []
rooftops = { depths = [1, 4], room_size = [6, 5], size = [5, 1], direction = "right" }
"""
ROOMS = {
    "corridor, landing, side": "...... ...... ...... ..#... ######",
    "open_drop": "...... ...... ...... ...... ##..##",
    "start, exit_from_side, exit_from_above": "...... ...... ...... .E.... ######",
    "start_drop": "...... ...... ...... .E.... ###..#",
}


def rooftops(folder, **files):
    rooms = [
        "\n".join([f"== roof_{number}", "area: rooftops", f"kind: {kinds}", *rows.split()])
        for number, (kinds, rows) in enumerate(ROOMS.items())
    ]
    return pack_with(folder, {"areas.toml": AREAS, "rooms/roofs.txt": "\n\n".join(rooms), **files})


def path_of(level):
    return [level.rooms[level.links[0][0]], *(level.rooms[after] for _, after in level.links)]


@pytest.mark.parametrize(
    ("direction", "size"),
    [("right", (10, 1)), ("right", (2, 1)), ("right", (4, 3)), ("up", (1, 5)), ("up", (4, 4))],
)
def test_every_level_of_a_run_goes_the_way_asked_and_is_finished(direction, size):
    for level in uc.generate_run("caves", size[0], size=size, direction=direction):
        assert fault(level) is None
        if level.area == "lair":
            continue
        path = path_of(level)
        assert path[0].contains(*level.entrance) and path[-1].contains(*level.exit)
        assert (path[0].role, path[-1].role) == ("start", "exit")
        if direction == "right":
            assert (path[0].x, path[-1].x) == (1, level.width - 11)
        else:
            assert (path[0].y, path[-1].y) == (1 + 8 * (size[1] - 1), 1)


@pytest.mark.parametrize("direction", ["up", "right"])
@pytest.mark.parametrize(("depth", "features"), [each for each in SPECIALS if each[1] != ("sacrifice_pit",)])
def test_special_levels_can_be_finished_in_each_direction(direction, depth, features):
    level = uc.generate("caves", depth, depth, force=features, direction=direction)
    assert set(features) <= set(level.features)
    assert fault(level) is None


def test_down_is_the_default():
    assert uc.generate("caves", 5, direction="down") == uc.generate("caves", 5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"direction": "left"}, "direction"),
        ({"direction": "right", "size": (1, 4)}, "2 columns or more"),
        ({"direction": "up", "size": (4, 1)}, "2 rows or more"),
        ({"direction": "right", "force": "sacrifice_pit"}, "takes a whole column"),
        ({"direction": "right", "size": (9, 1), "force": "shop"}, "at least 2 x 2"),
    ],
)
def test_what_does_not_fit_is_refused(options, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("caves", 1, 14, **options)


def test_a_dungeon_has_no_direction():
    with pytest.raises(uc.UndercroftError, match="does not take the option 'direction'"):
        uc.generate("dungeon", 1, direction="right")


def test_an_area_sets_its_room_size_and_shape_and_the_options_override_the_shape(tmp_path):
    pack = rooftops(tmp_path)
    level = uc.generate("caves", 1, pack=pack)
    assert (level.width, level.height, level.options["direction"], fault(level)) == (32, 7, "right", None)
    for direction in ("up", "down", "right"):
        level = uc.generate("caves", 1, pack=pack, size=(3, 4), direction=direction)
        assert (level.width, level.height, fault(level)) == (20, 22, None)
    assert uc.generate("caves", 1, 5, pack=pack).cells == uc.generate("caves", 1, 5).cells


def test_a_room_must_have_the_size_of_its_area(tmp_path):
    room = "== big\narea: rooftops\nkind: side\n" + "..........\n" * 8
    with pytest.raises(uc.UndercroftError, match="6"):
        rooftops(tmp_path, **{"rooms/big.txt": room})
