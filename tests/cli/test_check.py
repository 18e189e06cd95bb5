"""`undercroft check`, and the files that it writes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

import undercroft as uc
from run import ROOT
from tests.command import undercroft
from undercroft.formats.ldtk import art as ldtk
from undercroft.formats.tiled import art as tiled
from undercroft.formats.tiled.annotating import annotated
from undercroft.formats.tiled.parsing import parse
from undercroft.render.findings import COLOURS

RED, BLUE, GROUND = (255, 0, 0), (0, 0, 255), (0, 80, 0)
TEXT_MAPS = """
[hero]
jump_height = 2.4
jump_distance = 5
[mapping]
solid = ["#"]
empty = ["."]
start = "S"
goal = "G"
"""


@pytest.fixture
def meadow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples" / "check", "maps")
    return Path("maps", "meadow.tmx")


def test_the_example_gives_what_the_guide_shows(meadow):
    code, out, _ = undercroft("check", "maps")
    assert code == 1 and len(out.splitlines()) == 3
    assert out.replace("\\", "/") in (ROOT / "docs" / "guides" / "check-your-map.md").read_text("utf-8")


def test_the_exit_code_is_the_worst_of_the_files(tmp_path):
    (tmp_path / "undercroft.toml").write_text(TEXT_MAPS)
    clean, walled, missing = (tmp_path / f"{name}.txt" for name in ("clean", "walled", "missing"))
    clean.write_text("S...G\n#####\n")
    walled.write_text("..#..\n..#..\nS.#.G\n#####\n")
    assert [undercroft("check", *files).code for files in ([clean], [clean, walled])] == [0, 1]
    code, out, err = undercroft("check", missing, walled, clean)
    assert code == 2 and "missing.txt" in err
    assert f"{walled}:2:0: impossible: " in out and out.endswith("2 levels: 1 clean, 1 with findings\n")


def test_one_mapping_is_suggested_for_many_maps_and_a_broken_one_is_still_named(meadow):
    meadow.with_name("undercroft.toml").unlink()
    shutil.copy(meadow, meadow.with_name("swamp.tmx"))
    meadow.with_name("torn.tmx").write_text("<map")
    code, _, err = undercroft("check", "maps")
    assert (code, err.count("[mapping]"), err.count("Error: ")) == (2, 1, 3)
    assert f"no mapping for {meadow.with_name('swamp.tmx')} either" in err


def test_the_verdict_says_which_findings_are_not_certain(tmp_path):
    (tmp_path / "undercroft.toml").write_text(TEXT_MAPS + 'pickups = ["o"]\nunmodelled = ["~"]')
    (tmp_path / "lift.txt").write_text("..o..\n.....\n.....\n.....\nS.~.G\n#####\n")
    assert "finishable, 1 out of reach (not certain)" in undercroft("check", tmp_path / "lift.txt").out


def test_a_folder_is_searched_for_levels_and_an_empty_one_is_bad_input(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "package.json").write_text("{}")
    assert undercroft("check", tmp_path).code == 2
    uc.generate("dungeon", 1).save(tmp_path / "deep" / "floor.json")
    assert undercroft("check", tmp_path)[:2] == (
        0,
        f"{tmp_path / 'deep' / 'floor.json'}: clean: finishable\n",
    )


def test_json_holds_inputs_that_play(meadow):
    said = json.loads(undercroft("check", meadow, "--json").out)
    settings = "maps/undercroft.toml"
    level, hero = uc.load(meadow, mapping=settings), uc.load_hero(settings)
    for inputs, phase, cell in [
        (said["inputs"], "won", said["route"][-1]),
        *((end["inputs"], "playing", [end["x"], end["y"]]) for end in said["dead_ends"]),
    ]:
        game = uc.PlatformGame(level, hero)
        assert [game.step(held) for held in inputs][-1] == phase
        assert list(map(int, game.position)) == cell
    assert (said["clean"], said["needs"], len(said["dead_ends"])) == (False, ["climbs"], 1)


def test_the_picture_is_of_the_maps_own_art_and_plain_without_it(meadow):
    [end] = json.loads(undercroft("check", meadow, "--json", "-o", "own.png").out)["dead_ends"]
    meadow.with_name("tiles.png").unlink()
    assert undercroft("check", meadow, "-o", "plain.png", "-o", "plain.html").err.count("plain tiles") == 1
    own, plain = Image.open("own.png"), Image.open("plain.png")
    assert own.getpixel((1, 1)) == (0x28, 0x39, 0x5C) != plain.getpixel((1, 1))
    for picture in (own, plain):
        assert picture.getpixel((32 * end["x"] + 16, 32 * end["y"] + 16)) == COLOURS["impossible"]


def test_a_copy_differs_only_by_its_layer_and_the_way_to_its_images(meadow):
    assert undercroft("check", meadow, "-o", "copy.tmx").code == 1
    before, after = parse(meadow.read_bytes()), parse(Path("copy.tmx").read_bytes())
    added = after["layers"].pop()
    assert {"route", "dead_end", "unreachable"} <= {thing["type"] for thing in added["objects"]}
    assert after["tilesets"][0]["image"] == "maps/tiles.png"
    after["tilesets"][0]["image"] = "tiles.png"
    assert after == before | {"nextlayerid": "9", "nextobjectid": str(3 + len(added["objects"]))}
    assert uc.load("copy.tmx", mapping="maps/undercroft.toml") == uc.load(
        meadow, mapping="maps/undercroft.toml"
    )
    if shutil.which("tmxrasterizer"):
        subprocess.run(
            ["tmxrasterizer", "-platform", "offscreen", "copy.tmx", "copy.png"], check=True, timeout=60
        )
        assert Image.open("copy.png").convert("RGB").getpixel((0, 239)) == (0x6B, 0x4A, 0x3A)


@pytest.mark.parametrize("output", ["maps/meadow.tmx", "copy.tmj", "copy.gif", "nowhere/copy.png"])
def test_an_output_that_cannot_be_is_refused_and_spoils_nothing(meadow, output):
    before = meadow.read_bytes()
    code, _, err = undercroft("check", "maps", "-o", output)
    assert code == 2 and "Error: " in err
    assert meadow.read_bytes() == before and [path.name for path in Path().iterdir()] == ["maps"]


def corner_map(tmp_path, gids, **tileset):
    """Its one tile is blue, with a red top left quarter, and lies inside a margin."""
    sheet = Image.new("RGB", (10, 10), "white")
    sheet.paste(BLUE, (1, 1, 9, 9))
    sheet.paste(RED, (1, 1, 5, 5))
    sheet.save(tmp_path / "sheet.png")
    usual = {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "margin": 1, "image": "sheet.png"}
    size = {"width": len(gids), "height": 1}
    layer = size | {"type": "tilelayer", "data": gids}
    rest = {"tilewidth": 8, "tileheight": 8, "backgroundcolor": "#005000"}
    return json.dumps(size | rest | {"tilesets": [usual | tileset], "layers": [layer]}).encode()


def red_corners(image):
    places = ((x, y) for x in range(image.width // 16) for y in range(2))
    return [(x, y) for x, y in places if image.getpixel((16 * x + 8, 16 * y + 8)) == RED]


@pytest.mark.parametrize(
    "tileset",
    [{}, {"image": "", "tiles": [{"id": 0, "image": "sheet.png", "x": 1, "y": 1, "width": 8, "height": 8}]}],
)
def test_tiles_are_flipped_and_turned_as_tiled_does_it(tmp_path, tileset):
    data = corner_map(tmp_path, [1, 1 | 2**31, 1 | 2**30, 1 | 2**31 | 2**29, 0], **tileset)
    image = tiled.draw(data, tmp_path / "a.tmj", (5, 1), (0, 0)).image
    assert red_corners(image) == [(0, 0), (3, 0), (4, 1), (7, 0)]
    assert (image.getpixel((31, 31)), image.getpixel((140, 9))) == (BLUE, GROUND)


@pytest.mark.parametrize(
    "tileset", [{"image": "a.tmj"}, {"image": ""}, {"margin": 7}, {"transparentcolor": "x"}]
)
def test_art_that_cannot_be_drawn_is_an_error(tmp_path, tileset):
    (tmp_path / "a.tmj").write_bytes(data := corner_map(tmp_path, [1], **tileset))
    with pytest.raises(uc.UndercroftError):
        tiled.draw(data, tmp_path / "a.tmj", (1, 1), (0, 0))


def test_an_ldtk_level_is_drawn_from_its_tiles(tmp_path):
    corner_map(tmp_path, [])
    tiles = [{"px": [8 * flips, 0], "src": [1, 1], "f": flips} for flips in range(4)]
    level = {
        "identifier": "A",
        "pxWid": 32,
        "layerInstances": [{"__tilesetDefUid": 7, "autoLayerTiles": tiles}],
    }
    sheet = {"uid": 7, "tileGridSize": 8, "relPath": "sheet.png"}
    project = {
        "defs": {"tilesets": [sheet]},
        "levels": [level | {"identifier": "B", "layerInstances": []}, level],
    }
    image = ldtk.draw(json.dumps(project).encode(), tmp_path / "a.ldtk", (4, 1), "A").image
    assert red_corners(image) == [(0, 0), (3, 0), (4, 1), (7, 1)]


def test_a_json_copy_keeps_all_that_it_had(tmp_path):
    tree = json.loads(corner_map(tmp_path, [1]))
    tree["properties"] = [{"name": "music", "type": kind, "value": "a.ogg"} for kind in ("file", "string")]
    report = uc.Report(proof=uc.Proof(status="unknown", reason="<&>"))
    copy = json.loads(
        annotated(json.dumps(tree).encode(), tmp_path / "a.tmj", tmp_path / "out" / "b.tmj", report)
    )
    [thing] = copy["layers"].pop()["objects"]
    assert thing["properties"][1]["value"] == "<&>"
    tree["properties"][0]["value"], tree["tilesets"][0]["image"] = "../a.ogg", "../sheet.png"
    assert {key: copy[key] for key in tree} == tree


@pytest.mark.parametrize(
    ("rows", "rooms"),
    [(["S.G#.", "##D##", "#...#"], []), (["S..G#.", "#D####", "#..###"], [(1, 2)])],
    ids=["behind the goal", "locked"],
)
def test_seen_from_above_a_room_is_floor_behind_a_door(rows, rooms):
    mapping = {
        "style": "dungeon",
        "solid": ["#"],
        "start": "S",
        "goal": "G",
        "others": "empty",
        "diagonals": False,
    }
    level = uc.from_grid(rows, mapping | {"locks": {"D": "k"}})
    assert [(room.x, room.y) for room in uc.check(level).unreachable_rooms] == rooms


def test_a_level_of_a_project_that_gets_no_verdict_fails_unless_it_is_skipped(tmp_path):
    project = shutil.copy(ROOT / "tests" / "fixtures" / "mapped" / "yard.ldtk", tmp_path)
    settings = '[mapping]\nsolid = [1]\nstart = "Player"\ngoal = "right"\nothers = "empty"\n'
    (tmp_path / "undercroft.toml").write_text(settings)
    for command in ("check", "prove"):
        done = undercroft(command, project)
        assert (done.code, "finishable" in done.out) == (1, True)
        assert "Left out the level 'Cellar'" in done.err
    (tmp_path / "undercroft.toml").write_text(settings + "maps.Cellar.skip = true")
    assert undercroft("check", project).code == 0


def test_a_file_can_be_skipped_but_not_every_one(tmp_path):
    (tmp_path / "undercroft.toml").write_text(TEXT_MAPS + 'maps."title*".skip = true')
    (tmp_path / "title.txt").write_text("HELLO")
    (tmp_path / "one.txt").write_text("S.G\n###")
    assert undercroft("check", tmp_path / "title.txt", tmp_path / "one.txt").code == 0
    assert undercroft("check", tmp_path / "title.txt").code == 2


def test_the_readmes_settings_give_the_report_of_its_picture(meadow):
    expected = undercroft("check", "maps")
    settings = (ROOT / "README.md").read_text("utf-8").partition("```toml\n")[2].partition("```")[0]
    meadow.with_name("undercroft.toml").write_text(settings)
    assert undercroft("check", "maps") == expected


@pytest.mark.parametrize("command", ["check", "prove"])
@pytest.mark.parametrize(
    ("height", "goal", "warnings"), [(0.9, '"G"', 0), (2.5, '"G"', 1), (1.5, '"left"', 1)]
)
def test_a_hero_who_touches_the_goal_from_the_start_is_warned_of_once(
    tmp_path, command, height, goal, warnings
):
    settings = TEXT_MAPS.replace("[mapping]", f"height = {height}\n[mapping]\nothers = 'empty'")
    (tmp_path / "undercroft.toml").write_text(settings.replace('"G"', goal))
    (tmp_path / "low.txt").write_text("G..\n...\nS..\n###\n")
    said = [
        line for line in undercroft(command, tmp_path / "low.txt").err.splitlines() if "won at once" in line
    ]
    assert len(said) == warnings and all("low.txt" in line for line in said)
