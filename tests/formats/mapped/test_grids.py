"""Text, CSV, lists and arrays, and the mapping itself."""

import pickle
import tomllib

import numpy as np
import pytest

import undercroft as uc
from tests.formats.mapped.maps import drawn, starting_on_the_goal

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")
PLAIN = {"solid": ["#"], "empty": ["."], "start": "S", "goal": "G"}
ROWS = ["S..#..G", "#######"]
NUMBERS = {"solid": [1], "empty": [0], "start": 2, "goal": [2, 0]}


def test_a_grid_keeps_its_own_cells():
    level = uc.from_grid(ROWS, mapping=PLAIN)
    assert drawn(level) == ["...#...", "#######"]
    assert (level.entrance, level.exit, level.rules.goal) == ((0, 0), (6, 0), ((6, 0),))
    assert (level.rules.open_top, level.rules.touch_kills, level.rules.wrap) == (True, True, False)
    assert uc.from_grid(ROWS, PLAIN | {"wrap": True}).rules.wrap


def test_every_key_and_names_under_two():
    mapping = {"platform": ["-", "P"], "climbable": ["H", "P"], "liquid": ["~", "L"], "deadly": ["^", "L"]}
    level = uc.from_grid(["S-PH~L^oG"], PLAIN | mapping | {"pickups": "o"})
    assert drawn(level) == [".-PH~L^.."]
    assert [(it.kind, it.category, it.x, it.y) for it in level.entities] == [("o", "treasure", 7, 0)]


@pytest.mark.parametrize("kind", [list, np.uint8, np.int64, float, str])
def test_lists_and_arrays(kind):
    rows = [[2, 0, 0], [1, 1, 0]]
    assert drawn(uc.from_grid(rows if kind is list else np.array(rows).astype(kind), NUMBERS)) == [
        "...",
        "##.",
    ]


def test_an_array_of_truths():
    mapping = {"solid": [True], "others": "empty", "start": np.array([0, 0]), "goal": [2, 0]}
    assert drawn(uc.from_grid(np.array([[False, True, False]]), mapping)) == [".#."]


@pytest.mark.parametrize(
    "text",
    [
        "2,0,0\n1,1,0",
        "2.0,0,0\n \n1.000e+00,1,0",
        "2,0,0,\n1,1,0\n",
        "2,0,0,\n1,1,0,\n",
        "\ufeff2;0;0\r\n1;1;0\r\n\r\n",
        "2,0,0\n1,1,0\n,,\n,,\n",
        "sep=;\n2;0;0\n1;1;0",
        '"2", 0, \n1, 1, 0',
    ],
)
def test_csv_as_editors_and_spreadsheets_save_it(tmp_path, text):
    (tmp_path / "a.csv").write_bytes(text.encode())
    assert drawn(uc.load(tmp_path / "a.csv", mapping=NUMBERS)) == ["...", "##."]


def test_stray_spaces_do_not_widen_a_text_map(tmp_path):
    (tmp_path / "a.txt").write_text("S.G  \n### \n \n")
    assert drawn(uc.load(tmp_path / "a.txt", mapping=PLAIN)) == ["...", "###"]


def test_text_whose_last_spaces_were_trimmed(tmp_path):
    (tmp_path / "a.txt").write_text("\nS G\n####\n")
    assert drawn(uc.load(tmp_path / "a.txt", mapping=PLAIN | {"empty": " "})) == ["....", "....", "####"]


@starting_on_the_goal()
@pytest.mark.parametrize(
    ("edge", "cells"),
    [
        ("left", {(0, 0), (0, 1)}),
        ("right", {(1, 0), (1, 1)}),
        ("top", {(0, 0), (1, 0)}),
        ("bottom", {(0, 1), (1, 1)}),
    ],
)
def test_a_goal_that_is_an_edge(edge, cells):
    assert set(uc.from_grid(["S.", "#."], PLAIN | {"goal": edge}).rules.goal) == cells


def test_a_start_on_the_goal_is_warned_of():
    with pytest.warns(uc.FormatWarning, match="column 0, row 0, is on the goal"):
        uc.from_grid(["S.", "##"], PLAIN | {"goal": "left"})


def test_a_start_in_the_ground_is_lifted_out():
    with pytest.warns(uc.FormatWarning, match="starts above it, in row 0"):
        assert uc.from_grid([".G", "##"], PLAIN | {"start": [0, 1]}).entrance == (0, 0)


@pytest.mark.parametrize(
    ("rows", "changes", "message"),
    [
        (["S?G!"], {}, r"'\?' \(at column 1, row 0\), the character '!'"),
        (["S.G", "##"], {}, "Row 1 has 2 cells"),
        ([], {}, "empty"),
        ([[0.5]], {}, "column 0, row 0"),
        ([[float("nan")]], {}, "column 0, row 0"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        (["." * 1025], {}, "1,024"),
        (["S.SG"], {}, "2 places"),
        (["..G"], {}, "nothing on the map has that name"),
        (ROWS, {"start": [9, 0], "others": "empty"}, "outside the map"),
        (ROWS, {"start": [3, 1], "others": "empty"}, "inside something solid"),
        (ROWS, {"start": [1.5, 0]}, "not a cell"),
        (ROWS, {"goal": None, "others": "empty"}, "has no goal"),
        (ROWS, {"soild": []}, "Did you mean 'solid'"),
        (ROWS, {"empty": [".", "#"]}, "both empty and solid"),
        (ROWS, {"others": "solid"}, 'Write "empty"'),
        (ROWS, {"diagonals": False}, 'style = "dungeon"'),
        (ROWS, {"style": "dungeon", "wrap": True}, "side view"),
        (ROWS, {"style": "cave"}, "Did you mean 'caves'"),
        (ROWS, {"solid": ["0-999999999"]}, "100,000 names"),
    ],
)
def test_what_is_wrong_is_named(rows, changes, message):
    with pytest.raises(uc.UndercroftError, match=message):
        uc.from_grid(rows, PLAIN | changes)


@pytest.mark.parametrize("heading", ["", "[mapping]\n"])
def test_a_mapping_in_a_file(tmp_path, heading):
    (tmp_path / "m.toml").write_text(heading + 'solid = ["#"]\nempty = ["."]\nstart = "S"\ngoal = "G"\n')
    assert uc.from_grid(ROWS, tmp_path / "m.toml") == uc.from_grid(ROWS, PLAIN)


@starting_on_the_goal()
@pytest.mark.parametrize(
    "rows", [ROWS, ["###"], ['"\\\x1b\U000e0001 ', "#####"], [[7, -1], [1, 1]], ["SS", "GG"]]
)
def test_the_suggested_mapping_works(rows):
    with pytest.raises(uc.UndercroftError, match="needs a mapping") as error:
        uc.from_grid(rows)
    text = str(error.value)
    assert "\x1b" not in text
    assert uc.from_grid(rows, tomllib.loads(text[text.index("\n[mapping]") :])["mapping"]).width == len(
        rows[0]
    )


@pytest.mark.parametrize(
    ("row", "status"), [("kS.D.G", "finishable"), (".S.DkG", "impossible"), ("kS.^.G", "impossible")]
)
def test_keys_and_locks_from_above(row, status):
    mapping = PLAIN | {"style": "dungeon", "locks": {"D": "k"}, "deadly": "^"}
    assert uc.prove(uc.from_grid([row], mapping)).status == status


@pytest.mark.parametrize(("spends", "status"), [(False, "finishable"), (True, "impossible")])
def test_a_key_that_is_used_up(spends, status):
    mapping = PLAIN | {"style": "dungeon", "locks": {"D": {"key": "k", "spends": spends}}}
    assert uc.prove(uc.from_grid(["kSD.DG"], mapping)).status == status


ABOVE = PLAIN | {"style": "dungeon", "deadly": "^", "pickups": "o", "locks": {"D": "k"}}


def test_a_key_on_the_goal_opens_nothing():
    report = uc.check(uc.from_grid(["oDSk"], ABOVE | {"goal": "right"}))
    assert [(each.x, each.status) for each in report.unreachable] == [(0, "impossible")]
    assert [each.x for each in report.unreachable_rooms] == [0]


def test_a_key_on_the_goal_hides_no_dead_end():
    level = uc.from_grid([".Dk"], ABOVE | {"start": [1, 0], "goal": "right"})
    assert [(end.cells, end.status) for end in uc.check(level).dead_ends] == [(((0, 0),), "impossible")]


def test_a_start_on_the_goal_wins_with_any_move():
    with pytest.warns(uc.FormatWarning, match="won at once"):
        level = uc.from_grid(["S.."], ABOVE | {"goal": "left"})
    assert uc.DungeonWalk(level).step(uc.Move.EAST) == "won"
    assert not uc.check(level).findings


def test_from_above_what_is_deadly_is_no_place_to_start_or_end():
    with pytest.raises(uc.UndercroftError, match="inside something solid or deadly"):
        uc.from_grid(["^G"], ABOVE | {"start": [0, 0]})
    with pytest.warns(uc.FormatWarning, match="wholly inside something solid or deadly"):
        assert uc.prove(uc.from_grid(["S^"], ABOVE | {"goal": "right"})).status == "impossible"


def test_a_key_with_two_names_rules_out_impossible():
    level = uc.from_grid(["1SAB.G"], ABOVE | {"locks": {"A": "1", "B": "1-2"}})
    assert uc.prove(level).status == "unknown"
    assert "several names" in level.rules.unmodelled[0]


@pytest.mark.parametrize(("diagonals", "status"), [(True, "finishable"), (False, "impossible")])
def test_four_ways_or_eight(diagonals, status):
    level = uc.from_grid(["S#", "#G"], PLAIN | {"style": "dungeon", "diagonals": diagonals})
    assert uc.prove(level).status == status


@pytest.mark.parametrize("style", ["caves", "dungeon"])
@pytest.mark.parametrize("extension", ["json", "tmx", "tmj", "ldtk"])
def test_a_mapped_level_survives_our_formats(tmp_path, style, extension):
    mapping = PLAIN | {"style": style, "deadly": "^", "pickups": "o", "unmodelled": "?"}
    level = uc.from_grid(["S.o^?.G", "#######"], mapping)
    level.save(tmp_path / f"a.{extension}")
    assert uc.load(tmp_path / f"a.{extension}") == level == pickle.loads(pickle.dumps(level))


def test_the_text_map_shows_the_start_and_the_open_cells_of_the_goal():
    level = uc.from_grid(["..o", "S..", "###"], PLAIN | {"goal": "right", "pickups": "o"})
    _, *rows, _, legend = str(level).splitlines()
    assert rows == ["..$", "<.>", "###"]
    assert "< start" in legend and "> goal" in legend
