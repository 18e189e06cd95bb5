from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from undercroft.games.caves.pack.room_files import RoomFile, read_layouts
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.style import CAVES
from undercroft.packs.pack import builtin_pack

HALL = """\
// A hall with a mound.
area: mines, temple

== hall
kind: corridor
weight: 3
entity: Z = snake 1/2 > bat
##########
..........
..........
..........
..ggggg...
..ggggg...
..ggggg.Z.
##########
"""

#: The fewest layouts and chunks of each kind in the Mines, Jungle, Ice Caves, a yeti lair and the Temple.
FEWEST = {
    "start": (4, 2, 1, 2, 1),
    "start_drop": (4, 2, 1, 2, 1),
    "exit_from_above": (3, 2, 1, 4, 1),
    "exit_from_side": (4, 2, 1, 4, 1),
    "corridor": (12, 10, 9, 9, 10),
    "landing": (8, 7, 1, 9, 4),
    "drop": (4, 1, 0, 4, 0),
    "open_drop": (8, 5, 9, 8, 8),
    "side": (9, 8, 8, 1, 11),
    "door": (8, 1, 6, 7, 1),
    "ground": (16, 5, 15, 16, 8),
    "air": (10, 4, 4, 10, 10),
    "vines": (0, 3, 0, 0, 0),
    "foothold": (0, 0, 12, 0, 0),
    "beam": (0, 0, 0, 0, 10),
}


def read(text):
    return RoomFile("my.txt", text, builtin_pack(CAVES).prepared(CaveTables))


def test_a_room_takes_the_files_settings_and_its_own():
    hall = read(HALL).layouts["hall"]
    assert (hall.area, hall.kind, hall.weight) == (("mines", "temple"), ("corridor",), 3)
    assert hall.slots == ((2, 4, "ground"),)
    assert hall.legend["Z"].entity.names == ("snake", "bat")
    assert hall.lines == tuple(range(8, 16))


@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \t\n"])
def test_line_ends_and_a_byte_order_mark_change_nothing(line_end):
    assert (
        read("\ufeff" + HALL.replace("\n", line_end)).layouts["hall"].rows == read(HALL).layouts["hall"].rows
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("weight:", "wieght:", "my.txt:6:1: unknown key 'wieght'. Did you mean 'weight'?"),
        ("weight: 3", "weight: lots", "my.txt:6:9: 'lots' is not a whole number"),
        ("weight: 3", "depths: 4-2", "my.txt:6:9: '4-2' is not a range of levels"),
        ("mines,", "mine,", "my.txt:2:7: unknown area 'mine'. Did you mean 'mines'?"),
        ("kind: corridor", "", "my.txt:4:1: hall has no kind"),
        ("corridor", "start", "my.txt:8:1: hall has 0 doors"),
        ("snake", "snek", "my.txt:7:13: unknown entity kind 'snek'. Did you mean 'snake'?"),
        ("snake", "spikes", "my.txt:7:13: 'spikes' is placed by its tile"),
        ("1/2", "half", "my.txt:7:19: 'half' is not a chance"),
        ("weight: 3", "tile: g = ice", "my.txt:6:7: 'g' marks a slot"),
        (".Z.", ".Z..", "my.txt:14:11: this row is 11 wide"),
        (".Z.", ".Q.", "my.txt:14:9: unknown character 'Q'"),
        ("g.Z", "..Z", "my.txt:12:3: a ground slot is 5 wide and 3 tall"),
        ("..........\n" * 3, "", "my.txt:4:1: hall has 5 rows, and a corridor needs 8"),
        ("== hall", "== Great Hall", "my.txt:4:4: 'Great Hall' is not a name"),
        ("== hall", "", "my.txt:8:1: this is not in a room"),
    ],
)
def test_a_fault_is_named_with_its_line_and_column(old, new, message):
    file = read(HALL.replace(old, new))
    assert not file.layouts
    assert [str(problem)[: len(message)] for problem in file.problems] == [message]


@given(st.integers(0, len(HALL)), st.integers(0, 3), st.text(max_size=3))
def test_a_damaged_file_gives_a_whole_room_or_a_problem(at, cut, text):
    file = read(HALL[:at] + text + HALL[at + cut :])
    assert file.layouts or file.problems
    assert all([len(row) for row in room.rows] == [10] * 8 for room in file.layouts.values())


def test_each_area_has_its_share_of_layouts_and_none_is_a_copy_or_a_mirror():
    layouts = read_layouts(builtin_pack(CAVES))
    counts = Counter((area, kind) for layout in layouts for area in layout.area for kind in layout.kind)
    for kind, fewest in FEWEST.items():
        for area, least in zip(("mines", "jungle", "ice", "yeti_lair", "temple"), fewest, strict=True):
            assert counts[area, kind] >= least, (area, kind)
    seen = {}
    for layout in layouts:
        picture = min(layout.rows, tuple(row[::-1] for row in layout.rows))
        whose = layout.area if len(layout.rows) < 8 else "rooms"
        assert seen.setdefault((whose, picture), layout.name) == layout.name
