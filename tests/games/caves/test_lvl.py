import pickle
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import undercroft as uc
from tests.formats.scenes import AWKWARD, CAVE, FLOOR, drawn, no_warnings
from tests.systems import make_link
from undercroft.formats.faults import FormatWarning
from undercroft.games.caves.lvl.chain import open_chain
from undercroft.games.caves.lvl.custom import CustomLevel, to_level
from undercroft.games.caves.lvl.file import encode, parse
from undercroft.games.caves.lvl.fitting import from_level, losses
from undercroft.games.caves.lvl.legend import PALETTE, SYMBOLS
from undercroft.games.caves.style import CAVES


def rows(*top):
    return tuple(row.ljust(40, "0") for row in [*top, *[""] * (31 - len(top)), "1" * 40])


CUSTOM = CustomLevel(
    rows=rows("", "0@0I00X", "1111111"),
    texts={(3, 1): "CAFÉ AHEAD", (6, 1): "PART TWO"},
    author="ZOË",
    music="LUSH",
    hearts=7,
    bombs=0,
    ropes=2,
    next="LATER",
)
CLEAN = encode(CUSTOM).decode("cp1252").replace("\r\n", "\n")
LINES = CLEAN.split("\n")


def read(text):
    return parse(text.encode() if isinstance(text, str) else text)


def with_trailer(*lines, grid=CUSTOM.rows):
    return "\n".join([*grid, *lines])


def test_a_new_level_is_written_as_the_games_editor_writes_it():
    data = encode(CustomLevel(rows=rows("@X")))
    assert len(data) == 1384
    assert data.endswith(b"1\r\nANONYMOUS\r\nCAVE\r\n4\r\n4\r\n4\r\nNONE\r\n2\r\n\r\n\r\n0")


def test_the_legend_has_84_characters_that_stand_for_known_things():
    assert [len(group) for group in PALETTE.values()] == [24, 22, 7, 31]
    assert set(map(chr, range(32, 127))) - set(SYMBOLS) == set(" \"',;9NQZe")
    assert {kind for symbol in SYMBOLS.values() for kind in symbol.kinds} <= set(CAVES.kinds)


def test_the_level_has_a_border_and_the_trailers_facts():
    level = to_level(CUSTOM)
    assert (level.width, level.height, level.entrance, level.exit) == (42, 34, (2, 2), (7, 2))
    assert level.mask("indestructible").sum() == 42 * 34 - 40 * 32
    assert level.properties == {
        "author": "ZOË",
        "music": "LUSH",
        "hearts": 7,
        "bombs": 0,
        "ropes": 2,
        "next": "LATER",
    }
    assert [(e.kind, e.x, e.y, e.properties) for e in level.entities] == [
        ("sign", 4, 2, {"text": "CAFÉ AHEAD"}),
        ("door_label", 7, 2, {"label": "PART TWO"}),
    ]


def test_big_monsters_bring_their_water_and_webs():
    level = to_level(CustomLevel(rows=rows("{0100S", "0b00010")))
    assert level.mask("liquid")[1:3, 1:6].tolist() == [[1, 1, 0, 1, 0], [1, 1, 1, 1, 0]]
    assert [(e.x, e.y) for e in level.entities if e.kind == "web"] == [(7, 2)]


@pytest.mark.parametrize(
    ("top", "texts", "start"),
    [
        (["00@0@"], {(2, 0): "A"}, (5, 1)),
        (["0000@", "@"], {(4, 0): "A", (0, 1): "B"}, (1, 2)),
        (["00X"], {}, (1, 1)),
    ],
)
def test_the_start_is_the_first_plain_entrance_or_else_the_nearest(top, texts, start):
    assert to_level(CustomLevel(rows=rows(*top), texts=texts)).entrance == start


@given(st.randoms(use_true_random=True), st.sampled_from(["".join(SYMBOLS), "00{Swpb&1", "00000@XIk"]))
def test_any_grid_comes_back_character_for_character(random, alphabet):
    custom = CustomLevel(rows=tuple("".join(random.choices(alphabet, k=40)) for _ in range(32)))
    custom = replace(
        custom, texts={place: random.choice(["A B", "0", "ICE"]) for place in custom.places("@XI")[::2]}
    )
    level = to_level(parse(encode(custom)))
    assert from_level(level) == custom
    assert losses(level, custom) == []


PASSED_ROUND = {
    "LF": CLEAN,
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 20),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "blank lines round it": f"\n \n{CLEAN}\n\n\n",
    "a blank line in the grid": CLEAN.replace("\n", "\n\n", 1),
    "a blank line before the author": CLEAN.replace("ZOË", "\nZOË"),
    "trailing spaces": CLEAN.replace("\n", " \t\xa0\n"),
    "code tags": f"[code]{CLEAN}[/code]",
    "a forum post": f"Try my level!\n[CODE=text]\n{CLEAN}\n[/CODE]\nHave fun",
    "a fenced block": f"```text\n{CLEAN}\n```\n",
    "a title": f"My best level\n\n{CLEAN}",
    "an indent": "    " + CLEAN.replace("\n", "\n    "),
    "an e-mail's quoting": "> " + CLEAN.replace("\n", "\n> "),
    "lower-case music": CLEAN.replace("LUSH", "lush"),
    "loose numbers": CLEAN.replace("\n7\n", "\n 7.9 \n"),
    "short and blank rows": "\n".join([LINES[0], LINES[1].rstrip("0"), LINES[2], "", *LINES[4:]]),
    "an end-of-file mark": CLEAN + "\x1a",
}


@pytest.mark.parametrize("text", PASSED_ROUND.values(), ids=PASSED_ROUND)
def test_a_file_as_people_pass_it_round_is_the_same_level(text):
    with no_warnings():
        assert read(text) == CUSTOM


REFUSED = {
    "31 rows": ("\n".join(LINES[1:]), "line 32: The grid has 31 rows"),
    "31 rows after a blank line": ("\n" + "\n".join(LINES[1:]), "line 33: The grid has 31 rows"),
    "31 rows after a title": ("Level one\n" + "\n".join(LINES[1:]), "line 33: The grid has 31 rows"),
    "31 rows and no trailer": ("\n".join(LINES[:31]), "line 31: The grid has 31 rows"),
    "33 rows": (f"{LINES[0]}\n{CLEAN}", "line 33: The grid has 33 rows"),
    "hearts": (CLEAN.replace("\n7\n", "\n12abc\n"), "line 35: The number of hearts is '12abc'"),
    "count": (CLEAN.replace("LATER\n2", "LATER\ntwo"), "line 39: The number of door labels is 'two'"),
    "Spelunky 2": ("// ----\n// TILE CODES\n\\?floor 1\n\\.entrance\n1111\n", "line 1: .*Spelunky 2"),
    "empty": (" \n", "line 1: The file is empty"),
    "prose": ("Dear reader,\nhello", "line 1: This is not a whole Spelunky Classic level"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_an_ambiguous_file_is_refused_with_its_name_line_and_cause(tmp_path, text, message):
    (tmp_path / "my.lvl").write_text(text, "utf-8")
    with pytest.raises(uc.UndercroftError, match=f"my.lvl, {message}"):
        uc.load(tmp_path / "my.lvl")


@pytest.mark.parametrize(
    ("ending", "texts"),
    [
        ([], {}),
        (["1", "A"], {(1, 1): "A", (6, 1): "A"}),
        (["3", "", "B", "C", "2", "D", "E", "rest"], {(6, 1): "B", (3, 1): "D"}),
        (["0", "1", "D"], {(3, 1): "D"}),
        (["2", "1", "D"], {(3, 1): "D"}),
        (["2", "1", "", "1", ""], {(1, 1): "1"}),
        (["999999999", "A"], {(1, 1): "A", (6, 1): ""}),
    ],
)
def test_too_few_or_too_many_labels_and_signs(ending, texts):
    found = read(with_trailer("ME", "CAVE", "4", "4", "4", "NONE", *ending)).texts
    assert found == {place: text for place, text in texts.items() if text}


def test_the_counts_that_the_games_editor_runs_together():
    assert read(with_trailer("ME", "ICE", "4", "4", "4", "", "01", "HI", grid=rows("I"))).texts == {
        (0, 0): "HI"
    }


def test_an_odd_trailer():
    custom = read(with_trailer("ICE", "Polka", "500", "-3", "2,5", "CAVE"))
    assert custom == CustomLevel(
        rows=CUSTOM.rows, author="ICE", music="POLKA", hearts=99, bombs=0, ropes=2, next="CAVE"
    )
    with pytest.warns(FormatWarning, match="ends early, at line 32"):
        assert read(with_trailer()).hearts == 1


def test_what_the_game_ignores_in_a_grid_is_named():
    with pytest.warns(FormatWarning, match=r"'e' \(line 1\)"):
        assert read("e" + CLEAN[1:]) == CUSTOM
    with pytest.warns(FormatWarning, match="column 40 on line 1"):
        assert read(CLEAN.replace("\n", "11\n", 1)) == CUSTOM


def test_saving_says_what_is_lost(tmp_path):
    with pytest.warns(FormatWarning) as caught:
        CAVE.save(tmp_path / "cave.lvl")
    for loss in (
        "the size",
        "the seed",
        "the rooms",
        "the messages",
        "1 Mines rock with gold as Mines rock",
        "entities (1 Ruby)",
    ):
        assert loss in str(caught[0].message)
    assert caught[0].filename == __file__
    level = uc.load(tmp_path / "cave.lvl")
    assert (level.entrance, level.exit, level.tile_at(4, 3).name) == (CAVE.entrance, CAVE.exit, "ladder_top")
    with pytest.warns(FormatWarning, match="2 Jelly as Spring trap.*2 Gloop"):
        AWKWARD.save(tmp_path / "odd.lvl")


def test_a_small_level_with_no_wall_moves_inside_the_border():
    assert from_level(drawn("caves", "<.> ###")).rows[0].startswith("@0X1")


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (FLOOR, "only caves"),
        (drawn("caves", "<" + " ." * 34), "does not fit: it is 1 x 35"),
        (drawn("caves", "<" + "." * 41), "entrance at .* is in the border"),
    ],
)
def test_a_level_that_does_not_fit_is_refused(tmp_path, level, message):
    with pytest.raises(uc.UndercroftError, match=message):
        level.save(tmp_path / "a.lvl")
    assert not list(tmp_path.iterdir())


def test_a_chain_finds_levels_by_name_in_its_own_folder_only(tmp_path):
    folder = tmp_path / "levels"
    folder.mkdir()
    for path in (folder / "first.lvl", folder / "Part Two.LVL", tmp_path / "outside.lvl"):
        path.write_bytes(encode(CUSTOM))
    first, following = pickle.loads(pickle.dumps(open_chain(folder / "first.lvl")))
    assert (first.properties["name"], following("PART TWO").properties["name"]) == ("FIRST", "PART TWO")
    for name in ("NONE", "", "../outside", str(tmp_path / "outside"), "\0"):
        assert following(name) is None
    make_link(folder / "link.lvl", tmp_path / "outside.lvl")
    assert open_chain(folder / "first.lvl")[1]("link") is None


def test_every_sample_is_saved_back_with_nothing_lost(samples, tmp_path):
    paths = sorted((samples / "lvl").glob("*.lvl"))
    assert len(paths) == 20
    for path in paths:
        with warnings.catch_warnings(record=True, action="always") as caught:
            level = uc.load(path)
        assert all("entrance" in str(each.message) for each in caught)
        with no_warnings():
            level.save(tmp_path / "copy.lvl")
        with warnings.catch_warnings(action="ignore"):
            assert uc.load(tmp_path / "copy.lvl") == level
        old, new = (each.read_text("cp1252").split("\n") for each in (path, tmp_path / "copy.lvl"))
        assert [row.ljust(40, "0") for row in old[:32]] + old[32:38] == new[:38]
        assert {line for line in old[38:] if line.isalpha()} <= set(new[38:])


@pytest.mark.parametrize(
    ("row", "bombs", "message"),
    [("000X", 4, "no entrance"), ("@0@X", 4, r"2 entrances .* \(1, 32\)"), ("@00X", 500, "taken as 99")],
)
def test_a_start_or_a_supply_that_is_assumed_is_named(tmp_path, row, bombs, message):
    lines = [*["0" * 40] * 31, row.ljust(40, "0"), "ME", "CAVE", "4", str(bombs), "4", "NONE"]
    (tmp_path / "a.lvl").write_text("\n".join(lines))
    with pytest.warns(uc.FormatWarning, match=message):
        uc.load(tmp_path / "a.lvl")


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("ŁÓDŹ", ["the letters Ł, Ź"]),
        ("Ł\nB", ["the letters Ł", "the level's properties (author)", "entities' properties (text)"]),
    ],
)
def test_a_lost_letter_is_told_once(text, lost):
    level = to_level(replace(CUSTOM, author=text, texts={(3, 1): text}))
    assert losses(level, parse(encode(from_level(level)))) == lost
