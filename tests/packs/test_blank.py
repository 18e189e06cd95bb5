from collections import Counter

import pytest

import undercroft as uc
from tests.packs.packs import BOTH, PNG, problems_in, write_pack
from undercroft.batch.analysis import analysis_of
from undercroft.batch.pack_check.checking import check_pack
from undercroft.batch.stats import summarise
from undercroft.games import BLANK_FOLDER
from undercroft.packs.folder import snapshot
from undercroft.packs.recipe import Recipe
from undercroft.render.text import text_map
from undercroft.styles import style_named

BLANK = {file: data.decode() for file, data in snapshot(str(BLANK_FOLDER), BOTH).files.items()}
STYLES = ("caves", "dungeon")
OWN = {
    "caves": {
        "hillside",
        "prowler",
        "trinket",
        *(f"hillside_{it}" for it in ("door", "door_and_hole", "way", "hole")),
    },
    "dungeon": {"cellars", "lurker", "bauble", "chamber", "passage"},
}
WEATHER = """
misty = { chance = "1/2", excludes = ["windy"] }
windy = { chance = "1/2", depths = [2, 3], rooms = ["mill"] }
"""
MILLS = {
    "caves": "area: hillside\n== mill\nkind: corridor\nweight: 0\n" + "..........\n" * 7 + "##########\n",
    "dungeon": "== mill\nrole: special\n##+##\n+...+\n#...#\n##+##\n",
}


def blank(folder, more=None):
    """The blank pack, with more text at the end of its files."""
    files = BLANK | {file: BLANK.get(file, "") + text for file, text in (more or {}).items()}
    return uc.load_pack(write_pack(folder, files))


def run_of(style, seed, pack, **options):
    return [uc.generate(style, seed, depth=depth, pack=pack, **options) for depth in (1, 2, 3)]


def names_in(level):
    return {level.area, *level.features, *(it.kind for it in (*level.entities, *level.rooms))}


def test_the_blank_pack_passes_its_check():
    report = check_pack(BLANK_FOLDER, BOTH)
    assert (report.problems, report.notes, report.levels) == ([], [], 18)


@pytest.mark.parametrize("style", STYLES)
def test_its_levels_hold_its_own_names_and_no_others(style):
    levels = [level for seed in range(12) for level in run_of(style, seed, BLANK_FOLDER)]
    assert set().union(*map(names_in, levels)) == OWN[style]
    assert not any(level.messages or level.rules.timed for level in levels)
    with pytest.raises(uc.UndercroftError, match="1 to 3"):
        uc.generate(style, 1, depth=4, pack=BLANK_FOLDER)
    with pytest.raises(uc.UndercroftError, match="dark"):
        uc.generate(style, 1, depth=2, pack=BLANK_FOLDER, force="dark")


def test_no_option_brings_in_what_is_built_in():
    wanted = uc.History(wanted=True, hedjet=True, rose=True)
    for style, options in (
        *((style, {"history": wanted}) for style in STYLES),
        ("caves", {"direction": "right", "size": (5, 2)}),
        ("caves", {"direction": "up"}),
        ("dungeon", {"size": 12, "diagonals": False}),
    ):
        for level in run_of(style, 5, BLANK_FOLDER, **options):
            assert names_in(level) <= OWN[style]
    locked = uc.generate("dungeon", 5, pack=BLANK_FOLDER, locks=2)
    assert names_in(locked) - OWN["dungeon"] == {"lock", "key_1", "key_2"}


@pytest.mark.parametrize("style", STYLES)
def test_features_keep_to_their_depths_exclusions_and_rooms(tmp_path, style):
    pack = blank(tmp_path, {f"{style}/features.toml": WEATHER, f"{style}/rooms/mill.txt": MILLS[style]})
    levels = [level for seed in range(12) for level in run_of(style, seed, pack)]
    assert {level.features for level in levels} == {(), ("misty",), ("windy",)}
    assert all(("mill" in names_in(level)) == ("windy" in level.features) for level in levels)
    assert not any("windy" in level.features for level in levels if level.depth == 1)
    for seed in range(5):
        assert uc.generate(style, seed, depth=2, pack=pack, force="windy").features == ("windy",)
        assert "misty" not in uc.generate(style, seed, pack=pack, forbid="misty").features
    with pytest.raises(uc.UndercroftError, match="both"):
        uc.generate(style, 1, depth=2, pack=pack, force=["misty", "windy"])
    with pytest.raises(uc.UndercroftError, match="another depth"):
        uc.generate(style, 1, pack=pack, force="windy")


@pytest.mark.parametrize("style", STYLES)
def test_a_pack_that_inherits_may_have_features_and_plain_monsters_too(tmp_path, style):
    files = {
        f"{style}/features.toml": 'misty.chance = "always"',
        f"{style}/kinds.toml": "monster.effigy = {}",
        f"{style}/sprites/effigy.png": PNG,
    }
    level, usual = (
        uc.generate(style, 3, depth=2, pack=write_pack(tmp_path, files)),
        uc.generate(style, 3, depth=2),
    )
    assert (level.features, level.cells) == ((*usual.features, "misty"), usual.cells)


def test_quotas_are_met_exactly_and_evenly(tmp_path):
    more = {"caves/kinds.toml": "relic = {}\n", "caves/areas.toml": "quotas = { relic = 7 }\n"}
    pack = blank(tmp_path, more)
    for seed in range(6):
        for style, kind, shares in (("caves", "relic", [2, 2, 3]), ("dungeon", "bauble", [2, 2, 2])):
            counts = [Counter(it.kind for it in level.entities)[kind] for level in run_of(style, seed, pack)]
            assert counts == shares


def test_a_goal_takes_the_place_of_the_last_stairs(tmp_path):
    more = {"dungeon/kinds.toml": "chalice = {}\n", "dungeon/areas.toml": '[floors.3]\ngoal = "chalice"\n'}
    level = uc.generate("dungeon", 1, depth=3, pack=blank(tmp_path / "pack", more))
    assert level.exit is None and uc.prove(level).status == "finishable"
    without = level.__replace__(entities=tuple(it for it in level.entities if it.kind != "chalice"))
    assert uc.prove(without).status == "impossible"


def test_a_caves_goal_takes_the_place_of_the_last_exit(tmp_path):
    levels = run_of("caves", 1, blank(tmp_path, {"caves/areas.toml": 'goal = "trinket"\n'}))
    assert [bool(level.rules.goal) for level in levels] == [False, False, True]
    last = levels[-1]
    assert tuple((it.x, it.y) for it in last.entities if it.kind == "trinket") == last.rules.goal
    assert last.tileset.id("exit") not in last.cells
    assert text_map(last, style_named("caves")).splitlines()[1 + last.exit[1]][last.exit[0]] == "$"
    game = uc.PlatformGame(last)
    assert [game.step(buttons) for buttons in uc.prove(last).inputs][-1] == "won"


def test_an_area_has_the_shape_of_the_one_that_it_is_like(tmp_path):
    areas = """
        room_size = [6, 4]
        size = [3, 1]
        direction = "right"
        [dunes]
        like = "hillside"
        depths = [4, 4]
        size = [5, 1]
        [shore]
        like = "dunes"
        depths = [5, 5]
    """
    rooms = "area: hillside\n== gate\nkind: start, exit_from_side\n......\n......\n..E...\n######\n"
    rooms += "== flat\nkind: corridor\n" + "......\n" * 3 + "######\n"
    files = {"caves/areas.toml": BLANK["caves/areas.toml"] + areas, "caves/rooms/hillside.txt": rooms}
    pack = write_pack(tmp_path, BLANK | files)
    assert [uc.generate("caves", 1, depth=depth, pack=pack).width for depth in (1, 4, 5)] == [20, 32, 32]


def test_a_border_may_be_a_tile_of_its_own(tmp_path):
    more = {"caves/tiles.toml": 'haze.like = "bedrock"', "caves/terrain.toml": 'all.border = "haze"'}
    level = uc.generate("caves", 1, pack=blank(tmp_path, more))
    expected = uc.generate("caves", 1, pack=BLANK_FOLDER).tiles.copy()
    expected[[0, -1], :] = expected[:, [0, -1]] = level.tileset.id("haze")
    assert (level.tiles == expected).all()


def test_statistics_are_of_its_own_areas_and_kinds():
    analysis = analysis_of(Recipe(style_named("dungeon"), pack=uc.load_pack(BLANK_FOLDER)))
    groups = summarise(run_of("dungeon", 1, BLANK_FOLDER), analysis)
    assert list(groups) == ["cellars"]
    assert groups["cellars"].spreads()["item.bauble"].mean == 2


def test_an_area_with_a_graph_or_locks_inherits_neither(tmp_path):
    more = {
        "dungeon/graphs.toml": 'pair = { entrance = "a", exit = "b", links = [["a", "b"]] }',
        "dungeon/areas.toml": """
            [every_area]
            locks = 1
            [areas]
            den = { like = "cellars", depths = [4, 4], graph = "pair" }
            pit = { like = "den", depths = [5, 5], locks = 2 }
        """,
    }
    pack = blank(tmp_path, more)
    floors = [uc.generate("dungeon", 1, depth=depth, pack=pack) for depth in (1, 4, 5)]
    assert [len({it.properties["key"] for it in f.entities if it.kind == "lock"}) for f in floors] == [
        1,
        0,
        2,
    ]
    assert [room.name for room in floors[1].rooms] == ["a", "b"]


@pytest.mark.parametrize(
    ("file", "slip"),
    [
        ("pack.toml", "auther = 1"),
        ("pack.toml", "```"),
        ("caves/kinds.toml", "```"),
        ("dungeon/areas.toml", "["),
    ],
)
def test_one_slip_does_not_make_the_rest_seem_wrong(tmp_path, file, slip):
    [problem] = problems_in(tmp_path, BLANK | {file: BLANK[file] + slip})
    assert problem.startswith(file)


@pytest.mark.parametrize("options", [{"branch": 1}, {"challenges": "darkness"}])
def test_options_of_the_built_in_game_are_refused(options):
    with pytest.raises(uc.UndercroftError, match="Leave"):
        uc.generate("dungeon", 1, pack=BLANK_FOLDER, **options)


def test_the_check_reports_a_forced_room_that_is_missing(tmp_path):
    files = BLANK | {"caves/areas.toml": BLANK["caves/areas.toml"] + 'rooms = ["nowhere"]'}
    [problem] = check_pack(write_pack(tmp_path, files), BOTH).problems
    assert "'nowhere'" in problem.text


def test_a_style_that_it_lacks_is_refused(tmp_path):
    files = {file: text for file, text in BLANK.items() if not file.startswith("caves/")}
    with pytest.raises(uc.UndercroftError, match="no folder caves/"):
        uc.generate("caves", 1, pack=write_pack(tmp_path, files))


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("pack.toml", 'replaces = ["caves/rooms"]', "nothing to replace"),
        ("caves/spawns.toml", '[s]\nareas = ["hillside"]\nspot = "floor"\nchain = "snake"', "'snake'"),
        ("caves/areas.toml", '[more]\ndepths = [4, 5]\nlike = "mines"', "'mines'"),
        ("caves/areas.toml", 'rooms = ["nowhere"]', "'nowhere'"),
        ("caves/areas.toml", "quotas = { nothing = 1 }", "'nothing'"),
        ("caves/areas.toml", 'goal = "prowler"', "'prowler'"),
        ("caves/areas.toml", 'goal = "trinket"\n[more]\ndepths = [4, 5]\nlike = "hillside"', "last area"),
        ("caves/terrain.toml", 'all.border = "air"', "as bedrock does"),
        ("caves/features.toml", 'dark.chance = "1/2"', "built-in feature has this name"),
        ("caves/features.toml", 'misty.hillside = "1/2"', "add its odds"),
        ("dungeon/features.toml", 'misty = { chance = "1/2", excludes = ["foggy"] }', "'foggy'"),
        ("dungeon/areas.toml", 'each_floor.rooms = ["library"]', "'library'"),
        ("dungeon/areas.toml", "shop = true", "'shop'"),
        ("dungeon/areas.toml", '[floors.1]\ngoal = "bauble"', "last floor"),
        ("dungeon/areas.toml", '[fixed_floors]\n3 = "goo_lair"', "'goo_lair'"),
        ("dungeon/loot.toml", "drop_count = { 2 = 1 }", "categories"),
        ("dungeon/rooms.toml", 'hall.shape = "round"', "'round'"),
    ],
)
def test_what_it_does_not_have_is_named_in_its_own_files(tmp_path, file, text, said):
    problems = problems_in(tmp_path, BLANK | {file: BLANK.get(file, "") + text})
    assert any(problem.startswith(file) and said in problem for problem in problems), problems


def test_a_proof_names_no_tool_of_the_built_in_game():
    proof = uc.prove(uc.generate("caves", 1, pack=BLANK_FOLDER))
    assert (
        proof.reason
        == f"the player reaches the exit in {len(proof.inputs)} steps, unhurt and with no item used"
    )
